import { randomUUID } from 'node:crypto';
import type { Run } from '../../../contract/automation/runs.ts';
import type { Firing, Schedule, ScheduleSpec, Timing } from '../../../contract/automation/schedules.ts';
import { Workflow } from '../../../contract/automation/workflows.ts';
import type { FormValues } from '../../../contract/platform/forms.ts';
import { LIMITS } from '../../../contract/platform/limits.ts';
import type { Access } from '../../platform/access.ts';
import type { Announcer } from '../../platform/announcer.ts';
import type { Cutoff } from '../../platform/cutoff.ts';
import type { Database } from '../../platform/database.ts';
import { messageOf } from '../../platform/errors.ts';
import { inBackground } from '../../platform/log.ts';
import type { Actor } from '../../platform/tables.ts';
import type { RunOrder } from '../runs/index.ts';
import { problems } from './problems.ts';
import { ScheduleStore, type StoredSchedule } from './store.ts';
import { type NextSlot, loadNextSlot, upcoming } from './timing.ts';

/** A scheduled time, or slot, counts as missed once it is this far in the past. */
const GRACE_MS = 60_000;
/** Timers know nothing of a changed clock or of a machine's sleep, so the clock is read this often. */
const LOOK_EVERY_MS = 20_000;
const PREVIEWED = 5;

const keyOf = (workflow = '') => workflow.trim().toLowerCase();

interface Parts {
  access: Pick<Access, 'cutoffs'>;
  db: Database;
  announcer: Announcer;
  processes: {
    requireStart(order: { id: string; values: FormValues }): Promise<unknown>;
    start(order: { id: string; values: FormValues; runId: string; origin: string }, actor: Actor): Promise<unknown>;
  };
  runs: {
    requireWorkflow(order: RunOrder): Promise<unknown>;
    start(order: RunOrder & { id: string }, actor: Actor): Promise<unknown>;
    store: {
      get(id: string): Pick<Run, 'status' | 'outcome'> | undefined;
      list(filter: { origin: string; status: Run['status']; limit: number }): Pick<Run, 'status' | 'outcome'>[];
    };
  };
  now?: () => number;
}

/** Starts a run in each slot of each schedule, once. */
export class Schedules {
  readonly #parts: Parts;
  readonly #store: ScheduleStore;
  readonly #now: () => number;
  readonly #launches = new Map<string, Promise<void>>();
  #isOn = false;
  #timer: NodeJS.Timeout | undefined;
  #lookedAt = Infinity;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#store = new ScheduleStore(parts.db);
    this.#now = parts.now ?? Date.now;
    parts.access.cutoffs.listen((cutoff) => this.#cutOff(cutoff));
  }

  /** Nothing fires by itself before this. */
  start(): Promise<void> {
    this.#isOn = true;
    return this.tick();
  }

  async close(): Promise<void> {
    this.#isOn = false;
    clearTimeout(this.#timer);
    await Promise.allSettled(this.#launches.values());
  }

  list(isShown: (schedule: StoredSchedule) => boolean = () => true): Schedule[] {
    return this.#store
      .all()
      .filter(isShown)
      .map((schedule) => this.#present(schedule));
  }

  find(id: string): StoredSchedule | undefined {
    return this.#store.all().find((schedule) => schedule.id === id);
  }

  history(id: string, limit: number = LIMITS.scheduleHistory): Firing[] {
    return this.#store.history(id, limit).map((firing) => {
      const run = this.#parts.runs.store.get(firing.id);
      return Object.assign(firing, { runStatus: run?.status, runOutcome: run?.outcome });
    });
  }

  preview(timing: Timing): Promise<number[]> {
    return upcoming(timing, this.#now(), PREVIEWED);
  }

  async save({ id, ...spec }: ScheduleSpec & { id?: string }, actor: Actor): Promise<Schedule> {
    await this.#requireStart(spec);
    const [nextAt] = await upcoming(spec, this.#now(), 1);
    const isPaused = id !== undefined && this.#require(id).nextAt === undefined;
    if (!id && this.#store.all().length >= LIMITS.schedules)
      throw problems.tooManySchedules({ count: LIMITS.schedules });
    return this.#put({ id: id ?? randomUUID(), spec, actor, nextAt: isPaused ? undefined : nextAt });
  }

  /** The slots of a pause are not missed ones: nothing is made up for them. */
  async setPaused(id: string, paused: boolean): Promise<Schedule> {
    if (!paused) await this.#requireStart(this.#require(id).spec);
    const next = await loadNextSlot();
    const schedule = this.#require(id);
    return this.#put({
      ...schedule,
      nextAt: paused ? undefined : (schedule.nextAt ?? next(schedule.spec, this.#now())),
    });
  }

  /** After a deletion. A schedule goes on if another workflow of that name takes the place of its own. */
  async pauseOrphans(deleted: { workflow: string } | { process: string }): Promise<void> {
    const isOrphan = ({ spec: { process, workflow }, nextAt }: StoredSchedule) =>
      nextAt !== undefined &&
      ('process' in deleted
        ? process?.id === deleted.process
        : !process && keyOf(workflow) === keyOf(deleted.workflow));
    for (const { id, spec } of this.#store.all().filter(isOrphan)) {
      await this.#requireStart(spec).catch((error: unknown) => {
        const schedule = this.#store.all().find((each) => each.id === id && isOrphan(each));
        if (!schedule) return;
        const entry = this.#store.claim(schedule, { slot: this.#now(), manual: false, outcome: 'paused' });
        this.#put({ ...schedule, nextAt: undefined });
        this.#notify(schedule, entry ?? id, messageOf(error));
      });
    }
  }

  remove(id: string): void {
    this.#store.remove(this.#require(id).id);
    this.#announce();
  }

  async runNow(id: string, actor: Actor): Promise<Firing> {
    const schedule = { ...this.#require(id), actor };
    const firingId =
      !this.#isBusy(id) && this.#store.claim(schedule, { slot: this.#now(), manual: true, outcome: 'starting' });
    if (!firingId) throw problems.scheduleIsBusy();
    await this.#launch(schedule, firingId);
    const firing = this.history(id).find((candidate) => candidate.id === firingId);
    if (!firing) throw problems.unknownSchedule();
    return firing;
  }

  /** Fires what is due, and resolves once those runs have started. */
  async tick(): Promise<void> {
    if (!this.#isOn || this.#store.all().length === 0) return;
    const next = await loadNextSlot();
    if (!this.#isOn) return;
    const now = this.#now();
    const mayHaveGoneBack = now < this.#lookedAt;
    this.#lookedAt = now;
    try {
      for (const schedule of this.#store.all()) {
        if (schedule.nextAt === undefined) continue;
        if (schedule.nextAt <= now) this.#advance(schedule, schedule.nextAt, now, next);
        // A clock that was wrongly ahead must not silence it. The slots that did fire stay claimed.
        else if (mayHaveGoneBack) this.#store.save({ ...schedule, nextAt: next(schedule.spec, now) });
      }
    } finally {
      this.#wakeLater(now);
    }
    // This includes the firings that were claimed just before a crash, and never started.
    await Promise.all(
      this.#store
        .all()
        .flatMap((schedule) => this.#store.starting(schedule.id).map((id) => this.#launch(schedule, id))),
    );
  }

  #cutOff({ covers, departure }: Cutoff): void {
    for (const schedule of this.#store.all()) {
      if (!covers(schedule.actor, schedule.spec.projectPath)) continue;
      const actor = departure?.cause === 'removed' ? departure.heir : schedule.actor;
      this.#store.save({ ...schedule, actor, nextAt: undefined });
    }
    this.#announce();
  }

  async #requireStart({ process, workflow, ...order }: ScheduleSpec): Promise<void> {
    if (process) await this.#parts.processes.requireStart(process);
    else if (workflow) await this.#parts.runs.requireWorkflow({ ...order, workflow });
  }

  #wakeLater(now: number): void {
    const waits = this.#store.all().map(({ nextAt = Infinity }) => (nextAt > now ? nextAt - now : Infinity));
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => inBackground(this.tick()), Math.min(LOOK_EVERY_MS, ...waits)).unref();
  }

  #advance(schedule: StoredSchedule, due: number, now: number, next: NextSlot): void {
    const { id, spec } = schedule;
    const claim = (slot: number, outcome: Firing['outcome']) =>
      this.#store.claim(schedule, { slot, manual: false, outcome });
    const fire = (slot: number) => claim(slot, this.#isBusy(id) ? 'overlap' : 'starting');
    const timely = due > now - GRACE_MS ? due : (next(spec, now - GRACE_MS) ?? Infinity);
    this.#parts.db.transaction(() => {
      // A slot that is on time also makes up for the missed ones.
      if (timely > now && spec.missed === 'once') fire(due);
      else if (timely !== due) claim(due, 'missed');
      if (timely <= now) fire(timely);
      this.#store.save({ ...schedule, nextAt: next(spec, now) });
    });
    this.#announce();
  }

  #isBusy(id: string): boolean {
    const has = (status: 'running' | 'paused') =>
      this.#parts.runs.store.list({ origin: `schedule:${id}`, status, limit: 1 }).length > 0;
    return this.#store.starting(id).length > 0 || has('running') || has('paused');
  }

  #launch(schedule: StoredSchedule, id: string): Promise<void> {
    const launch = this.#launches.get(id) ?? this.#startRun(schedule, id).finally(() => this.#launches.delete(id));
    this.#launches.set(id, launch);
    return launch;
  }

  /** The run has the firing's id, so that starting it again makes no second one. */
  async #startRun(schedule: StoredSchedule, id: string): Promise<void> {
    const { id: scheduleId, spec, actor } = schedule;
    const { name, projectPath, prompt, budget, check, agent } = spec;
    try {
      const workflow =
        spec.workflow ??
        Workflow.parse({
          name,
          tasks: [{ id: 'prompt', title: name, type: 'agent', agent, promptTemplate: '{{prompt}}' }],
        });
      const inPlace = spec.inPlace || !spec.workflow;
      const origin = `schedule:${scheduleId}`;
      if (spec.process) await this.#parts.processes.start({ ...spec.process, runId: id, origin }, actor);
      else await this.#parts.runs.start({ id, projectPath, prompt, workflow, budget, check, inPlace, origin }, actor);
      this.#store.settle(id, 'started');
    } catch (error) {
      const detail = messageOf(error).slice(0, 1000).toWellFormed();
      this.#store.settle(id, 'failed', detail);
      this.#notify(schedule, id, detail);
    }
    this.#announce();
  }

  #notify({ id: scheduleId, spec, actor }: StoredSchedule, id: string, detail: string): void {
    this.#parts.announcer.emit({
      type: 'notice',
      to: actor,
      notice: { id, kind: 'failed', sessionId: '', scheduleId, title: spec.name, detail },
    });
  }

  #put(schedule: StoredSchedule): Schedule {
    this.#store.save(schedule);
    this.#announce();
    inBackground(this.tick());
    return this.#present(schedule);
  }

  #require(id: string): StoredSchedule {
    const schedule = this.#store.all().find((candidate) => candidate.id === id);
    if (!schedule) throw problems.unknownSchedule();
    return schedule;
  }

  #present({ id, spec, nextAt }: StoredSchedule): Schedule {
    return { ...spec, id, nextAt, paused: nextAt === undefined, last: this.history(id, 1)[0] };
  }

  #announce(): void {
    this.#parts.announcer.outdated('GET /api/schedules');
    this.#parts.announcer.outdated('GET /api/schedule/history');
  }
}
