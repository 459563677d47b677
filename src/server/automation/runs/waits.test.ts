import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Database } from '../../platform/database.ts';
import { log } from '../../platform/log.ts';
import { Alarms } from './alarms.ts';
import { RunStore } from './store.ts';
import { Waits } from './waits.ts';
import { WakeUps } from './wake-ups.ts';

const HOUR = 3_600_000;
const never = new Promise(() => {});
const { signal } = new AbortController();
const pass = (ms) => vi.advanceTimersByTimeAsync(ms);

beforeEach(() => void vi.useFakeTimers({ now: 100 * HOUR }));
afterEach(() => void vi.useRealTimers());

/** Begins a task that waits as `wait` does, and notes when it has ended. */
function begin(waits, key, wait, ended = []) {
  const work = Promise.resolve().then(wait);
  void waits.track(key, work).then(() => ended.push(key));
}

test('an execution is idle only when every task waits, nothing holds it and its engine has begun all', async () => {
  const onIdle = vi.fn();
  const [waits, working, wakeAt] = [new Waits(onIdle), Promise.withResolvers(), Date.now() + HOUR];
  begin(waits, 'asks', () => waits.during('asks', never));
  begin(waits, 'late', () => waits.until('late', wakeAt + 1, signal));
  begin(waits, 'early', () => waits.until('early', wakeAt, signal));
  begin(waits, 'works', () => working.promise);
  await pass(60_000);

  const hold = waits.hold();
  working.resolve();
  await pass(60_000);

  waits.isAllBegun = async () => false;
  hold[Symbol.dispose]();
  await pass(60_000);
  expect(onIdle).not.toHaveBeenCalled();
  waits.isAllBegun = async (count) => count === 3;
  await pass(1000);
  expect(onIdle.mock.calls).toEqual([[wakeAt]]);
});

test('an answer that comes while the engine is being asked keeps the execution', async () => {
  const onIdle = vi.fn();
  const [waits, answer, reply] = [new Waits(onIdle), Promise.withResolvers(), Promise.withResolvers()];
  waits.isAllBegun = () => reply.promise;
  begin(waits, 'asks', () => waits.during('asks', answer.promise).then(() => never));
  await pass(2000);
  answer.resolve();
  await pass(0);
  reply.resolve(true);
  await pass(60_000);
  expect(onIdle).not.toHaveBeenCalled();
});

test('times that have passed come in their order, after an answer that was already there', async () => {
  const [waits, ended] = [new Waits(() => {}), []];
  begin(waits, 'second', () => waits.until('second', Date.now() - HOUR, signal), ended);
  begin(waits, 'first', () => waits.until('first', Date.now() - 2 * HOUR, signal), ended);
  begin(waits, 'answered', () => new Promise((resolve) => setTimeout(resolve, 50)), ended);
  await pass(100);
  expect(ended).toEqual(['answered', 'first', 'second']);
});

test('a time comes beside a step that works on, also when the clock has jumped in a sleep', async () => {
  const [waits, ended] = [new Waits(() => {}), []];
  begin(waits, 'works', () => never);
  begin(waits, 'timer', () => waits.until('timer', Date.now() + HOUR, signal), ended);
  await pass(60_000);
  expect(ended).toEqual([]);
  vi.setSystemTime(Date.now() + HOUR);
  await pass(10_000);
  expect(ended).toEqual(['timer']);
});

test('each alarm rings once and in order: after a restart, after a sleep, and after its handler has failed', async () => {
  const [db, rung] = [new Database(':memory:'), []];
  const before = new Alarms(db);
  for (let count = 50; count > 0; count--) before.set('test', `past ${count}`, Date.now() - 100 + count);
  before.set('test', 'cleared', Date.now());
  before.clear('test', 'cleared');
  before.set('test', 'later', Date.now() + HOUR);

  const alarms = new Alarms(db);
  const ring = vi.fn((key) => rung.push(key));
  alarms.on('test', ring);
  alarms.start();
  await pass(100);
  expect(rung.splice(0)).toEqual(Array.from({ length: 50 }, (_, index) => `past ${index + 1}`));

  using _quiet = vi.spyOn(log, 'error').mockReturnValue();
  ring.mockImplementationOnce(() => expect.unreachable('The disk is full'));
  vi.setSystemTime(Date.now() + HOUR);
  await pass(HOUR);
  expect(rung).toEqual(['later']);
  alarms.close();
});

test('a wake-up goes to those who wait, oldest first, and is kept for a paused run but not a cancelled one', async () => {
  const db = new Database(':memory:');
  const [store, wakeUps, woken] = [new RunStore(db), new WakeUps(db), []];
  wakeUps.giving.listen((id) => woken.push(id));
  const [cancelled, paused, running] = ['cancelled', 'paused', 'running'].map((status) => {
    store.add({ id: status, projectPath: '/', status }, { actor: 'owner' });
    return { runId: status, key: 'step', topic: 'paid', subject: '' };
  });
  expect(wakeUps.give('paid', 'too early')).toBe(0);
  expect([cancelled, paused, running].map((waiter) => wakeUps.expect(waiter))).toEqual(Array(3).fill(undefined));
  const next = wakeUps.next(running, signal);

  expect(wakeUps.give('paid', { amount: 1 }, { limit: 1 })).toBe(1);
  expect(wakeUps.give('paid', { amount: 2 })).toBe(1);
  expect([await next, wakeUps.expect(paused).value, woken]).toEqual([
    { amount: 2 },
    { amount: 1 },
    ['paused', 'running'],
  ]);
});
