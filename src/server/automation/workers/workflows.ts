// All that runs in Temporal's sandbox. It is bundled apart, and may import nothing of Node.
import { proxyActivities } from '@temporalio/workflow';
import { type Outcome, type Recorded, type Task, interpret } from '../../../contract/automation/interpreter.ts';
import type { Step } from '../../../contract/automation/workflows.ts';

export interface ServerActivities {
  perform(token: string, task: Task): Promise<Outcome>;
}

export interface WorkerActivities {
  /** Lasts until the server lets go of the lease. */
  serve(seatId: string): Promise<void>;
}

/** A step may wait for a person for any time. Its heartbeat tells whether it is alive. */
const UNBOUNDED = '3650 days';

export function run(token: string, steps: Step[], last: Step | null, record: Recorded[]): Promise<Outcome['status']> {
  const { perform } = proxyActivities<ServerActivities>({ startToCloseTimeout: UNBOUNDED, heartbeatTimeout: '30s' });
  return interpret(steps, last ?? undefined, (task) => perform(token, task), record);
}

/** One lease has one worker, ever. The server asks for a new lease when this fails. */
export function seat(seatId: string, taskQueue: string): Promise<void> {
  const options = {
    taskQueue,
    startToCloseTimeout: UNBOUNDED,
    heartbeatTimeout: '10s',
    retry: { maximumAttempts: 1 },
  } as const;
  return proxyActivities<WorkerActivities>(options).serve(seatId);
}
