import type { Act, Outcome, Recorded } from '../../../contract/automation/interpreter.ts';
import type { Work } from '../../../contract/automation/workers.ts';
import type { Step } from '../../../contract/automation/workflows.ts';
import type { Worktree } from '../../workbench/workspaces/index.ts';
import type { Waits } from './waits.ts';

export interface Execution {
  runId: string;
  steps: Step[];
  last?: Step;
  /** Of a process's instance, as it begins. */
  record: Recorded[];
  /** Does each task once, however often it is asked. Throws only if the outcome cannot be stored. */
  perform: Act;
  /** Once it is aborted, every task ends as halted. */
  signal: AbortSignal;
  waits: Waits;
  /** Says why the engine cannot go on yet, or that it can again. */
  onHeldUp(cause?: unknown): void;
}

/** A worker's promise to run one turn of an agent. It is lost for good once that worker falls silent. */
export interface WorkerLease extends Disposable {
  readonly worker: string;
  /** Those that are installed there. */
  readonly agents: string[];
  readonly isLost: boolean;
  /** Brings the worktree's commit there. Tells whether that machine has this conversation. */
  enter(place: { worktree: Worktree; folder: string; agent?: string; sessionId?: string }): Promise<boolean>;
  /** From now on, this session's agent runs there. */
  host(sessionId: string, agent: string): void;
  /** Brings what was done there into the worktree. */
  collect(message: string): Promise<void>;
}

/** Executes runs on Temporal and lends them other machines. It is absent unless Temporal is set up. */
export interface WorkerPool {
  execute(execution: Execution): Promise<Outcome['status']>;
  /** Waits for a worker. Nothing if the step is to be done on the server. */
  lease(work: Omit<Work, 'since'>, signal: AbortSignal, onWaiting: () => void): Promise<WorkerLease | undefined>;
}
