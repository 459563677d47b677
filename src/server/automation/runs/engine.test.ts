import { once } from 'node:events';
import { expect, test } from 'vitest';
import { execute } from './engine.ts';
import { Waits } from './waits.ts';

const step = (id, ...dependsOn) => ({ id, dependsOn, maxRounds: 1 });
const executionOf = (...steps) => ({
  runId: 'r',
  steps,
  signal: new AbortController().signal,
  onHeldUp() {},
  waits: new Waits(() => {}),
});

test('when one step cannot be stored, the step beside it is stopped and awaited', async () => {
  const ended = [];
  const performerUntil = (signal) => async (task) => {
    if (task.key === 'broken') throw new Error('The disk is full');
    if (!signal.aborted) await once(signal, 'abort');
    await new Promise((resolve) => setImmediate(resolve));
    ended.push(task.key);
    return { status: 'halted' };
  };
  await expect(execute(executionOf(step('slow'), step('broken')), performerUntil)).rejects.toThrow('disk is full');
  expect(ended).toEqual(['slow']);
});

test('an engine that asks twice and leaves early gets one attempt, which is awaited', async () => {
  let attempts = 0;
  const perform = async () => (attempts++, { status: 'complete' });
  const impatient = async (execution) => {
    for (const key of ['a', 'a']) void execution.perform({ key });
    return 'halted';
  };
  expect(await execute(executionOf(), () => perform, impatient)).toBe('halted');
  expect(attempts).toBe(1);
});
