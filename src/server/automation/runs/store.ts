import type { Run, RunEvent, StepExecution } from '../../../contract/automation/runs.ts';
import type { Step } from '../../../contract/automation/workflows.ts';
import type { InboxRequest } from '../../../contract/conversations/inbox.ts';
import type { Language } from '../../../contract/platform/languages.ts';
import { Signal } from '../../../contract/platform/signal.ts';
import type { Inbox } from '../../conversations/inbox/index.ts';
import { CommittedSignal } from '../../platform/committed-signal.ts';
import type { Database } from '../../platform/database.ts';
import { type Actor, OWNER, authoredBy } from '../../platform/tables.ts';
import { problems } from './problems.ts';
import { sql } from './tables.ts';

/** What a run was started with. */
export interface Setup {
  steps: Step[];
  actor: Actor;
  /** The language of what the run itself says, such as a question. */
  language: Language;
  check?: string;
  /** The repository's root, and the project's place in it. */
  repository?: { root: string; scope: string };
  /** Rises with each retry, so that questions are asked anew. */
  epoch: number;
  /** By a visit's key, the person that it was passed on to. A pause takes the request back, and this stays. */
  passedTo?: Record<string, Actor>;
}

/** The progress of an agent's conversation within a visit. It is stored under the key `talk`. */
export interface StepConversation {
  agent?: string;
  sessionId?: string;
  /** How often it has lost its worker. */
  moves?: number;
  /** The agents that could not do it. */
  passedOver: string[];
  /** The prompt that is to be sent next. It is absent once the agent has replied. */
  due?: string;
  sends: number;
  reply?: string;
}

/** What a visit must remember to go on after a crash. */
export interface Notes {
  talk?: StepConversation;
  conflict?: { files: string[]; talk?: StepConversation; asks: number };
  steps?: Step[];
  /** The commits of changes made after earlier steps had ended, which are already merged into this step's folder. */
  lateWork?: string[];
  /** True from the start of its check until the files that the check left have been removed. */
  isChecking?: boolean;
  /** It is a gateway that has failed for waiting in vain. */
  wasStuck?: boolean;
  /** It is a conditional event that came true once this many steps had answered. */
  metAfter?: number;
}

type StoredRun = Omit<Run, 'requestIds'>;
const EVENTS_AT_ONCE = 500;

/** Runs and their visits. Every change is stored together with the event that tells of it. */
export class RunStore {
  /** Fires with a run's id. */
  readonly changed: Signal<string>;
  /** Fires with a run that has just completed, failed or been cancelled, inside the transaction that stores this. */
  readonly ending = new Signal<StoredRun>();
  /** Fires inside the transaction that stores a new run. */
  readonly adding = new Signal<StoredRun>();
  /** Fires when a running command has printed more. */
  readonly printed = new Signal();
  /** What running commands have printed so far, which is stored only when they end. */
  readonly #outputs = new Map<string, string>();
  readonly #db: Database;
  readonly #inbox: Inbox;

  constructor(db: Database, inbox: Inbox) {
    this.#db = db;
    this.changed = new CommittedSignal(db);
    this.#inbox = inbox;
  }

  add(run: StoredRun, setup: Setup): void {
    const { id, projectPath, origin, status } = run;
    const row = { id, projectPath, origin, status, run: JSON.stringify(run), setup: JSON.stringify(setup) };
    this.#record(id, { type: 'run', run: { ...run, requestIds: [] } }, () => {
      this.#db.run(sql.insertInto('runs').values({ ...row, ...authoredBy(setup.actor) }));
      this.adding.emit(run);
    });
  }

  get(id: string): Run | undefined {
    return this.#runs(this.#db.all(sql.selectFrom('runs').select('run').where('id', '=', id)))[0];
  }

  require(id: string): Run {
    const run = this.get(id);
    if (!run) throw problems.unknownRun({ id });
    return run;
  }

  /** Newest first. */
  list({
    limit = -1,
    ...filters
  }: {
    projectPath?: string;
    origin?: string;
    /** Null stands for the runs that are no process's instance. */
    processId?: string | null;
    status?: Run['status'];
    limit?: number;
  }): Run[] {
    const query = sql.selectFrom('runs').select('run').orderBy('createdAt', 'desc').limit(limit);
    return this.#runs(this.#db.all(query.where((is) => is.and(filters))));
  }

  update(id: string, changes: Partial<StoredRun>): void {
    const { requestIds, ...old } = this.require(id);
    const run = { ...old, ...changes };
    this.#record(id, { type: 'run', run: { ...run, requestIds } }, () => {
      this.#db.run(
        sql
          .updateTable('runs')
          .set({ status: run.status, run: JSON.stringify(run) })
          .where('id', '=', id),
      );
      if (run.status !== old.status && run.status !== 'running' && run.status !== 'paused') this.ending.emit(run);
    });
  }

  /** Returns whether that changed anything. */
  setParked(id: string, isParked: boolean): boolean {
    const parked = isParked ? 1 : 0;
    const others = sql.updateTable('runs').where('id', '=', id).where('parked', '!=', parked);
    return !!this.#db.get(others.set({ parked }).returning('id'));
  }

  /** The ids of the runs that are running and not parked. */
  awake(): string[] {
    const query = sql.selectFrom('runs').select('id').where('status', '=', 'running').where('parked', '=', 0);
    return this.#db.all(query).map(({ id }) => id);
  }

  setupOf(id: string): Setup {
    const row = this.#db.get(sql.selectFrom('runs').select('setup').where('id', '=', id));
    if (!row) throw problems.unknownRun({ id });
    return JSON.parse(row.setup);
  }

  beginEpoch(id: string): void {
    const setup = this.setupOf(id);
    setup.epoch++;
    this.#db.run(
      sql
        .updateTable('runs')
        .set({ setup: JSON.stringify(setup) })
        .where('id', '=', id),
    );
  }

  /** The ids of the runs that act for this person. */
  actingFor(actor: Actor): string[] {
    return this.#db.all(sql.selectFrom('runs').select('id').where('actor', '=', actor)).map(({ id }) => id);
  }

  notePassedOn(id: string, key: string, person: Actor): void {
    const setup = this.setupOf(id);
    setup.passedTo = { ...setup.passedTo, [key]: person };
    this.#db.run(
      sql
        .updateTable('runs')
        .set({ setup: JSON.stringify(setup) })
        .where('id', '=', id),
    );
  }

  passOn(id: string, actor: Actor): void {
    const setup = JSON.stringify({ ...this.setupOf(id), actor });
    this.#db.run(sql.updateTable('runs').set({ setup, actor }).where('id', '=', id));
  }

  /** Where each run that is running works, and for whom. */
  placesOfRunning(): { id: string; projectPath: string; actor: Actor }[] {
    return this.#db.all(sql.selectFrom('runs').select(['id', 'projectPath', 'actor']).where('status', '=', 'running'));
  }

  requestsOf(id: string): InboxRequest[] {
    return this.#inbox.waiting({ runId: id });
  }

  /** Oldest first. */
  entries(runId: string, key?: string): { visit: StepExecution; notes: Notes }[] {
    const query = sql.selectFrom('runVisits').select(['visit', 'notes']).orderBy('position');
    const rows = this.#db.all(query.where((is) => is.and({ runId, key })));
    return rows.map((row) => ({ visit: JSON.parse(row.visit), notes: JSON.parse(row.notes) }));
  }

  visits(runId: string): StepExecution[] {
    return this.entries(runId).map(({ visit }) => visit);
  }

  countVisits(runId: string): number {
    const query = sql.selectFrom('runVisits').select(({ fn }) => fn.countAll<number>().as('count'));
    return this.#db.get(query.where('runId', '=', runId))?.count ?? 0;
  }

  saveVisit(runId: string, visit: StepExecution, notes: Notes): void {
    const fields = { visit: JSON.stringify(visit), notes: JSON.stringify(notes) };
    this.#record(runId, { type: 'visit', visit }, (actor) =>
      this.#db.run(
        sql
          .insertInto('runVisits')
          .values({ runId, key: visit.key, ...fields, ...authoredBy(actor()) })
          .onConflict((conflict) => conflict.doUpdateSet(fields)),
      ),
    );
  }

  /** Shows a visit's output until that is undefined again. */
  showOutput(runId: string, key: string, output: string | undefined): void {
    if (output === undefined) this.#outputs.delete(`${runId} ${key}`);
    else this.#outputs.set(`${runId} ${key}`, output);
    this.printed.emit();
  }

  outputOf(runId: string, { key, output }: StepExecution): string {
    return this.#outputs.get(`${runId} ${key}`) ?? output;
  }

  dropVisits(runId: string, keys: string[]): void {
    this.#db.run(sql.deleteFrom('runVisits').where('runId', '=', runId).where('key', 'in', keys));
  }

  addSession(sessionId: string, runId: string, stepId: string, actor: Actor): void {
    this.#db.run(sql.insertInto('runSessions').values({ sessionId, runId, stepId, ...authoredBy(actor) }));
  }

  ofSession(sessionId: string): { runId: string; stepId: string } | undefined {
    return this.#db.get(sql.selectFrom('runSessions').select(['runId', 'stepId']).where('sessionId', '=', sessionId));
  }

  sessionsOf(runIds: string[]): string[] {
    const rows = this.#db.all(sql.selectFrom('runSessions').select('sessionId').where('runId', 'in', runIds));
    return rows.map(({ sessionId }) => sessionId);
  }

  eventsAfter(runId: string, after: number): { id: number; event: string }[] {
    const query = sql
      .selectFrom('runEvents')
      .select(['id', 'event'])
      .where('runId', '=', runId)
      .where('id', '>', after);
    return this.#db.all(query.orderBy('id').limit(EVENTS_AT_ONCE));
  }

  historyOf(runId: string): { event: string; createdAt: number }[] {
    return this.#db.all(
      sql.selectFrom('runEvents').select(['event', 'createdAt']).where('runId', '=', runId).orderBy('id'),
    );
  }

  remove(id: string): void {
    this.#db.transaction(() => {
      for (const table of ['runVisits', 'runSessions', 'runEvents', 'wakeUps'] as const)
        this.#db.run(sql.deleteFrom(table).where('runId', '=', id));
      this.#db.run(sql.deleteFrom('runs').where('id', '=', id));
    });
    this.changed.emit(id);
  }

  #runs(rows: { run: string }[]): Run[] {
    return rows.map((row) => {
      const run: StoredRun = JSON.parse(row.run);
      return { ...run, requestIds: this.#inbox.waitingIdsOf(run.id) };
    });
  }

  #record(runId: string, event: RunEvent, write: (actor: () => Actor) => void): void {
    const actor = () => this.#db.get(sql.selectFrom('runs').select('actor').where('id', '=', runId))?.actor ?? OWNER;
    this.#db.transaction(() => {
      write(actor);
      this.#db.run(sql.insertInto('runEvents').values({ runId, event: JSON.stringify(event), ...authoredBy(actor()) }));
    });
    this.changed.emit(runId);
  }
}
