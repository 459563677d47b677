import { randomUUID } from 'node:crypto';
import type { Outcome } from '../../../contract/automation/interpreter.ts';
import { isRejected } from '../../../contract/automation/refusals.ts';
import type { Run, RunDetail } from '../../../contract/automation/runs.ts';
import { UNCAUGHT } from '../../../contract/automation/task.ts';
import { RESULT_STEP } from '../../../contract/automation/workflows.ts';
import type { Notice } from '../../../contract/conversations/notices.ts';
import { HAND_OVER } from '../../../contract/platform/roles.ts';
import { titleFrom } from '../../../contract/platform/titles.ts';
import { SHUTDOWN, explain } from '../../platform/errors.ts';
import { log } from '../../platform/log.ts';
import { detailOf, recordOf, resultStepOf } from './detail.ts';
import { execute } from './engine.ts';
import { folderOf } from './late-work.ts';
import type { Parts } from './parts.ts';
import { problems } from './problems.ts';
import { STOP, routeOf } from './verdicts.ts';
import { Waits } from './waits.ts';

/**
 * Why a complete run has nothing to land. A run that stops early because a step has passed does not count as dropped.
 */
function outcomeOfRun({ steps, visits, base, branch, pullRequest }: RunDetail): Run['outcome'] {
  if (isRejected(visits)) return 'rejected';
  const isStopped = visits.some(({ stepId, verdict }) =>
    steps.some(
      (step) =>
        step.id === stepId &&
        (step.flow ? verdict === UNCAUGHT : verdict !== 'PASS' && routeOf(step, verdict) === STOP),
    ),
  );
  return isStopped
    ? 'stopped'
    : base && !branch && !pullRequest && visits.some(({ stepId }) => stepId === RESULT_STEP)
      ? 'unchanged'
      : undefined;
}

/** The kind of alarm that wakes a parked run. */
const WAKE = 'run';
const LAUNCHED_AT_START = 20;

interface Active {
  halting: AbortController;
  done: Promise<void>;
  /** It was woken while it was still being parked. */
  goesAgain?: boolean;
}

/**
 * Executes runs in the background, each at most once at a time, and records how they end. A run that only waits is
 * parked: its execution ends as it would at a shutdown, and an answer, a time or a wake-up begins the next.
 */
export class Supervisor {
  readonly #parts: Parts;
  readonly #active = new Map<string, Active>();
  #isClosed = false;

  constructor(parts: Parts) {
    this.#parts = parts;
    parts.inbox.answered.listen(({ request: { runId } }) => runId && this.#wake(runId));
    parts.wakeUps.giving.listen((id) => this.#wake(id));
    parts.alarms.on(WAKE, (id) => this.#wake(id));
  }

  /** Launches the runs that were not parked. Of many, the alarms launch a few at a time, so that the server answers. */
  takeUp(): void {
    const { db, store } = this.#parts;
    const ids = store.awake();
    db.transaction(() => {
      for (const id of ids.slice(LAUNCHED_AT_START)) this.#storeAsParked(id, Date.now());
    });
    for (const id of ids.slice(0, LAUNCHED_AT_START)) this.launch(id);
  }

  launch(id: string): void {
    if (this.#isClosed) return;
    this.#unpark(id);
    const earlier = this.#active.get(id);
    if (earlier) return void (earlier.goesAgain = earlier.halting.signal.reason === SHUTDOWN);
    const halting = new AbortController();
    const done = this.#execute(id, halting)
      .catch((error: unknown) => {
        if (error !== SHUTDOWN) log.error(error);
        if (halting.signal.aborted) return;
        this.#withdrawRequests(id);
        this.#end(id, 'failed', error);
      })
      .finally(() => {
        this.#active.delete(id);
        if (active.goesAgain) this.launch(id);
      })
      .catch((error: unknown) => log.error(error));
    const active: Active = { halting, done };
    this.#active.set(id, active);
  }

  /** Resolves once its agents and commands have stopped and their work is committed. */
  async halt(id: string): Promise<void> {
    const active = this.#active.get(id);
    if (active) active.goesAgain = false;
    active?.halting.abort();
    this.#withdrawRequests(id);
    this.#unpark(id);
    await active?.done;
    await this.#haltParkedSteps(id);
  }

  /**
   * Frees the disk space of an ended run. The folders of unfinished steps stay whole, so that a person can fix things
   * there.
   */
  tidyUp(id: string): void {
    const { store, workspaces } = this.#parts;
    const unfinished = store.visits(id).flatMap(({ status, folder }) => (status !== 'complete' && folder) || []);
    workspaces.onEnd(id, unfinished).catch((error: unknown) => log.warn(error));
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    for (const { halting } of this.#active.values()) halting.abort(SHUTDOWN);
    await Promise.all(this.#active.values().map(({ done }) => done));
  }

  notify(id: string, kind: Notice['kind'], detail: string): void {
    const { prompt, name } = this.#parts.store.require(id);
    const notice = {
      id: randomUUID(),
      kind,
      sessionId: '',
      runId: id,
      title: titleFrom(prompt || name),
      detail: titleFrom(detail),
    };
    this.#parts.announcer.emit({ type: 'notice', notice, to: this.#parts.store.setupOf(id).actor });
  }

  /** Called in the transaction that stores the cause, so that a server that dies now launches it at its next start. */
  #wake(id: string): void {
    const { db, store } = this.#parts;
    if (this.#unpark(id)) db.afterCommit(() => store.get(id)?.status === 'running' && this.launch(id));
  }

  #park(id: string, halting: AbortController, wakeAt: number | undefined): void {
    if (halting.signal.aborted) return;
    this.#parts.db.transaction(() => this.#storeAsParked(id, wakeAt));
    halting.abort(SHUTDOWN);
  }

  #storeAsParked(id: string, wakeAt: number | undefined): void {
    this.#parts.store.setParked(id, true);
    if (wakeAt !== undefined) this.#parts.alarms.set(WAKE, id, wakeAt);
  }

  /** Returns whether it was parked. */
  #unpark(id: string): boolean {
    const wasParked = this.#parts.store.setParked(id, false);
    if (wasParked) this.#parts.alarms.clear(WAKE, id);
    return wasParked;
  }

  /** A step in memory does this for itself when it is halted. */
  async #haltParkedSteps(id: string): Promise<void> {
    const { store } = this.#parts;
    if (this.#isClosed) return;
    for (const { visit, notes } of store.entries(id)) {
      if (!['queued', 'running', 'waiting'].includes(visit.status)) continue;
      const worktree = visit.from ? folderOf(this.#parts, id, visit)?.worktree : undefined;
      const commit = worktree?.isOpen ? await worktree.commit(`Keep the work of ${visit.stepId}`) : visit.commit;
      store.saveVisit(id, { ...visit, status: 'halted', commit }, notes);
    }
  }

  #withdrawRequests(id: string): void {
    const { store, inbox } = this.#parts;
    for (const { requestId } of store.requestsOf(id)) inbox.withdraw(requestId);
  }

  async #execute(id: string, halting: AbortController): Promise<void> {
    const { signal } = halting;
    const { store, workerPool } = this.#parts;
    const { performerFor } = await import('./performer.ts');
    const onHeldUp = (cause?: unknown) => {
      const error = cause ? explain(cause, store.setupOf(id).language).message : undefined;
      if (!signal.aborted && store.require(id).error !== error) store.update(id, { error });
    };
    let status: Outcome['status'] = 'halted';
    // An execution on Temporal also halts when the link breaks, and is then begun again.
    while (status === 'halted' && !signal.aborted) {
      const setup = store.setupOf(id);
      const record = setup.steps[0]?.flow ? store.visits(id).map(recordOf) : [];
      const waits = new Waits((wakeAt) => this.#park(id, halting, wakeAt));
      status = await execute(
        { runId: id, steps: setup.steps, last: resultStepOf(setup), record, signal, waits, onHeldUp },
        (until) => performerFor(this.#parts, id, until, waits, record),
        workerPool?.execute.bind(workerPool),
      );
    }
    if (status !== 'halted' && !signal.aborted) this.#end(id, status);
  }

  #end(id: string, status: 'complete' | 'failed', cause?: unknown): void {
    const { store } = this.#parts;
    const failed = store.visits(id).find((visit) => visit.status === 'failed');
    const step = store.setupOf(id).steps.find((each) => each.id === failed?.stepId);
    const error = cause
      ? explain(cause, store.setupOf(id).language).message
      : step?.handOver
        ? failed?.error
        : failed && `${(step?.flow && step.title) || failed.stepId}: ${failed.error}`;
    const outcome = status === 'complete' ? outcomeOfRun(detailOf(store, id)) : undefined;
    store.update(id, { status, outcome, error, endedAt: Date.now() });
    this.tidyUp(id);
    // The refusal itself was announced, with its reason.
    if (outcome === 'rejected') return;
    const { branch, origin } = store.require(id);
    const result = origin === HAND_OVER ? store.visits(id)[0]?.output : branch;
    const uncaught = outcome && store.visits(id).find(({ verdict }) => verdict === UNCAUGHT)?.output;
    const ending =
      uncaught ??
      (outcome &&
        problems[outcome === 'stopped' ? 'wasStopped' : 'changedNothing']().inLanguage(store.setupOf(id).language));
    this.notify(id, status === 'failed' ? 'failed' : 'finished', error ?? ending ?? result ?? '');
  }
}
