import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from '@temporalio/client';
import type { Outcome } from '../../../contract/automation/interpreter.ts';
import { UserError, messageOf } from '../../platform/errors.ts';
import { inBackground } from '../../platform/log.ts';
import { PACKAGE_ROOT } from '../../platform/package.ts';
import { untilAborted } from '../../platform/until.ts';
import type { Execution } from '../runs/index.ts';
import { problems } from './problems.ts';
import { type TemporalSettings, connect, loadTemporal } from './temporal.ts';
import type { ServerActivities } from './workflows.ts';

const RETRY_MS = 2000;
const [PROBE_MS, ANSWER_MS] = [1000, 4000];
const HALTED = { status: 'halted' } as const;

/** Executes runs on Temporal. The server is the one worker of its own queue, since it alone has the runs' data. */
export class TemporalEngine {
  /** Why Temporal could not be used, the last time that it was tried. */
  trouble: unknown;
  readonly #settings: TemporalSettings;
  readonly #queue: string;
  readonly #executions = new Map<string, Execution['perform']>();
  readonly #heldUp = new Set<Execution['onHeldUp']>();
  readonly #onTrouble: () => void;
  #link: Promise<Client> | undefined;
  #isSilent = false;

  constructor(settings: TemporalSettings, queue: string, onTrouble: () => void) {
    this.#onTrouble = onTrouble;
    this.#settings = settings;
    this.#queue = queue;
  }

  /**
   * A workflow that a dead server left is replaced, and the new one finds its ended steps done. Waiting for the old
   * one's heartbeats to time out would take half a minute.
   */
  async execute({
    runId,
    steps,
    last,
    record,
    perform,
    signal,
    waits,
    onHeldUp,
  }: Execution): Promise<Outcome['status']> {
    const token = randomUUID();
    this.#executions.set(token, perform);
    waits.isAllBegun = async () => false;
    try {
      const started = await this.start('run', `run ${runId}`, [token, steps, last ?? null, record], signal, onHeldUp);
      this.#heldUp.add(onHeldUp);
      waits.isAllBegun = async (count) => {
        const { raw } = await started.describe();
        return !raw.pendingWorkflowTask && raw.pendingActivities?.length === count;
      };
      return (await untilAborted(started.result(), signal)) as Outcome['status'];
    } catch (error) {
      if (error instanceof UserError && !signal.aborted) throw error;
      await sleep(RETRY_MS, undefined, { signal }).catch(() => {});
      return 'halted';
    } finally {
      this.#heldUp.delete(onHeldUp);
      this.#executions.delete(token);
    }
  }

  /** Keeps trying while Temporal is down. */
  async start(
    type: 'run' | 'seat',
    workflowId: string,
    args: unknown[],
    signal: AbortSignal,
    onHeldUp?: Execution['onHeldUp'],
  ) {
    for (; ; await sleep(RETRY_MS, undefined, { signal })) {
      try {
        const client = await untilAborted(this.link(), signal);
        const options = {
          taskQueue: this.#queue,
          workflowId,
          args,
          workflowIdConflictPolicy: 'TERMINATE_EXISTING',
        } as const;
        const handle = await untilAborted(client.workflow.start(type, options), signal);
        onHeldUp?.((this.trouble = undefined));
        return handle;
      } catch (error) {
        signal.throwIfAborted();
        this.trouble =
          error instanceof UserError
            ? error
            : problems.temporalIsDown({ address: this.#settings.address, reason: messageOf(error) });
        if (error instanceof UserError && error.problem === 'needsTemporalPackages') throw error;
        onHeldUp?.(this.trouble);
      }
    }
  }

  link(): Promise<Client> {
    return (this.#link ??= this.#open().then(
      (link) => ((this.trouble = undefined), link),
      (error: unknown) => {
        [this.#link, this.trouble] = [undefined, error];
        throw error;
      },
    ));
  }

  async #open() {
    const { client, worker, beat } = await loadTemporal();
    const [connection, { namespace }] = [await connect(this.#settings), this.#settings];
    const activities: ServerActivities = {
      perform: async (token, task) => {
        using _beating = beat();
        return (await this.#executions.get(token)?.(task)) ?? HALTED;
      },
    };
    const own = await worker.Worker.create({
      connection,
      namespace,
      activities,
      taskQueue: this.#queue,
      workflowBundle: { codePath: join(PACKAGE_ROOT, 'dist/temporal/workflows.js') },
      // Steps that wait for a person or a worker each hold one.
      maxConcurrentActivityTaskExecutions: 100_000,
      maxCachedWorkflows: 500,
      stickyQueueScheduleToStartTimeout: '1s',
    });
    void own.run().catch((error: unknown) => ([this.#link, this.trouble] = [undefined, error]));
    const link = new client.Client({ connection, namespace });
    inBackground(this.#watch(link, () => own.getState() === 'RUNNING'));
    return link;
  }

  /** Temporal's client waits out an outage in silence, so runs that have started would not tell why they stand still. */
  async #watch(client: Client, isUsed: () => boolean): Promise<void> {
    const pause = () => sleep(PROBE_MS, undefined, { ref: false });
    for (await pause(); isUsed(); await pause()) {
      const trouble = await untilAborted(client.workflowService.getSystemInfo({}), AbortSignal.timeout(ANSWER_MS)).then(
        () => undefined,
        (error: unknown) => problems.temporalIsDown({ address: this.#settings.address, reason: messageOf(error) }),
      );
      if (!!trouble === this.#isSilent) continue;
      [this.#isSilent, this.trouble] = [!!trouble, trouble];
      for (const tell of this.#heldUp) tell(trouble);
      this.#onTrouble();
    }
  }
}
