import { setMaxListeners } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { type Act, type Outcome, interpret } from '../../../contract/automation/interpreter.ts';
import type { Execution } from './ports.ts';

type Engine = (execution: Execution) => Promise<Outcome['status']>;

const onThisMachine: Engine = ({ steps, last, perform, record }) => interpret(steps, last, perform, record);

/**
 * Walks a run's graph once, and settles only when every task that it began has ended. The engine keeps no record of
 * its own: after a pause or a restart the graph is walked again, and the performer finds the ended steps stored.
 */
export async function execute(
  execution: Omit<Execution, 'perform'>,
  performerUntil: (signal: AbortSignal) => Act,
  engine = onThisMachine,
): Promise<Outcome['status']> {
  const broken = new AbortController();
  const signal = AbortSignal.any([execution.signal, broken.signal]);
  setMaxListeners(0, signal);
  const perform = performerUntil(signal);
  const begun = new Map<string, Promise<Outcome>>();
  // Temporal asks again for a task whose heartbeat it has missed, as after a laptop's sleep.
  const performOnce: Act = (task) => {
    const key = task.stop ? `${task.key} ${task.stop}` : task.key;
    // Steps that wait for nothing, such as a loop of gateways, must not keep the server from answering. A stop follows
    // its cause at once, or an answer could still be accepted for a step that has lost its race.
    const outcome =
      begun.get(key) ?? execution.waits.track(key, task.stop ? perform(task) : setImmediate(task).then(perform));
    begun.set(key, outcome);
    return outcome;
  };
  try {
    const status = await engine({ ...execution, perform: performOnce });
    // A process that has failed may still have been waiting for events.
    if (status === 'failed') broken.abort();
    return status;
  } catch (error) {
    // The run is about to fail, so the steps beside the one that threw must not work on.
    broken.abort();
    throw error;
  } finally {
    await Promise.allSettled(begun.values());
  }
}
