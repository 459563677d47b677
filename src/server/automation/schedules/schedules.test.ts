import { expect, onTestFinished, test } from 'vitest';
import { ScheduleSpec } from '../../../contract/automation/schedules.ts';
import { Signal } from '../../../contract/platform/signal.ts';
import { Announcer } from '../../platform/announcer.ts';
import { Database } from '../../platform/database.ts';
import { Schedules } from './schedules.ts';

const MINUTE = 60_000;

/** A schedule on a clock that the test moves. Its runs end at once unless `status` says otherwise. */
async function bench(from: string, fields: Partial<ScheduleSpec>) {
  const db = new Database(':memory:');
  const announcer = new Announcer(db);
  const state = { now: Date.parse(from), status: 'complete' as 'complete' | 'running', onStart: async () => {} };
  const started = new Map<string, number>();
  const runs = {
    async start({ id }: { id: string }) {
      if (!started.has(id)) started.set(id, state.now);
      await state.onStart();
    },
    store: { get: () => undefined, list: ({ status }) => (status === state.status ? [...started] : []) },
  };
  const create = () => new Schedules({ access: { cutoffs: new Signal() }, db, announcer, runs, now: () => state.now });
  let schedules = create();
  onTestFinished(() => schedules.close());
  await schedules.start();
  const spec = ScheduleSpec.parse({ name: 'Nightly', projectPath: '/app', prompt: 'Go', timeZone: 'UTC', ...fields });
  const { id } = await schedules.save(spec, 'owner');
  return {
    id,
    state,
    announcer,
    schedules,
    times: () => [...started.values()].map((time) => new Date(time).toISOString().slice(5, 16)),
    outcomes: () =>
      schedules
        .history(id)
        .map(({ outcome }) => outcome)
        .toReversed(),
    async at(time: string) {
      state.now = Date.parse(time);
      await Promise.all([schedules.tick(), schedules.tick()]);
    },
    async restartAt(time: string) {
      void schedules.close();
      state.now = Date.parse(time);
      schedules = create();
      await schedules.start();
    },
    async walk(hours: number) {
      for (let step = 0; step < hours * 2; step++) {
        state.now += 30 * MINUTE;
        await schedules.tick();
      }
    },
  };
}

test('a slot fires once, through restarts and a clock that goes back', async () => {
  const { at, restartAt, times } = await bench('2027-01-01T08:00Z', { cron: '0 9 * * *' });
  await at('2027-01-01T09:00Z');
  await restartAt('2027-01-01T09:00Z');
  await at('2027-01-01T08:30Z');
  await at('2027-01-01T09:00Z');
  await restartAt('2027-01-02T09:00:30Z');
  expect(times()).toEqual(['01-01T09:00', '01-02T09:00']);
});

test('a clock that was far ahead does not silence a schedule', async () => {
  const { at, times } = await bench('2027-01-01T08:00Z', { cron: '0 9 * * *' });
  await at('2030-01-01T00:00Z');
  await at('2027-01-02T08:00Z');
  await at('2027-01-02T09:00Z');
  expect(times()).toEqual(['01-02T09:00']);
});

test.for([
  ['that summer time leaves out', '2027-03-13T00:00Z', '30 2 * * *', ['03-13T07:30', '03-14T07:00', '03-15T06:30']],
  ['that winter time repeats', '2027-11-06T00:00Z', '30 1 * * *', ['11-06T05:30', '11-07T05:30', '11-08T06:30']],
] as const)('a time %s fires once that day', async ([, from, cron, expected]) => {
  const { walk, times } = await bench(from, { cron, timeZone: 'America/New_York' });
  await walk(72);
  expect(times()).toEqual(expected);
});

test.for(['2027-03-14T04:00Z', '2027-11-07T03:00Z'])('an hourly schedule keeps its pace from %s', async (from) => {
  const { walk, times } = await bench(from, { cron: '0 * * * *', timeZone: 'America/New_York' });
  await walk(6);
  expect(times()).toHaveLength(6);
});

test('a restart within the repeated hour does not repeat its slot', async () => {
  const { at, restartAt, walk, times } = await bench('2027-11-07T00:00Z', {
    cron: '30 1 * * *',
    timeZone: 'America/New_York',
  });
  await at('2027-11-07T05:30Z');
  await restartAt('2027-11-07T06:00Z');
  await walk(3);
  expect(times()).toEqual(['11-07T05:30']);
});

test.for([
  ['skip', '12:00', ['missed']],
  ['once', '12:00', ['started']],
  ['skip', '09:00', ['missed', 'started']],
  ['once', '09:00', ['missed', 'started']],
] as const)('after a week away, %s at %s gives %j', async ([missed, time, expected]) => {
  const { restartAt, outcomes } = await bench('2027-01-01T08:00Z', { cron: '0 9 * * *', missed });
  await restartAt(`2027-01-08T${time}Z`);
  expect(outcomes()).toEqual(expected);
});

test('a slot is skipped while the last run goes on, and so is "run now"', async () => {
  const { id, state, schedules, walk, outcomes } = await bench('2027-01-01T08:00Z', { cron: '0 * * * *' });
  state.status = 'running';
  await walk(2);
  await expect(schedules.runNow(id, 'owner')).rejects.toThrow('has not ended');
  state.status = 'complete';
  await walk(1);
  expect(outcomes()).toEqual(['started', 'overlap', 'started']);
});

test('a pause is not made up for', async () => {
  const { id, schedules, walk, times } = await bench('2027-01-01T08:00Z', { cron: '0 * * * *', missed: 'once' });
  await schedules.setPaused(id, true);
  await walk(3.5);
  await schedules.setPaused(id, false);
  await walk(0.5);
  expect(times()).toEqual(['01-01T12:00']);
});

test('a crash between the claim and the start ends in one run', async () => {
  const { state, at, restartAt, times, outcomes } = await bench('2027-01-01T08:00Z', { cron: '0 9 * * *' });
  await new Promise<void>((resolve) => {
    state.onStart = () => new Promise(() => resolve());
    void at('2027-01-01T09:00Z');
  });
  state.onStart = async () => {};
  await restartAt('2027-01-01T10:00Z');
  expect([times(), outcomes()]).toEqual([['01-01T09:00'], ['started']]);
});

test('a failure to start is recorded and told', async () => {
  const { id, state, announcer, at, outcomes } = await bench('2027-01-01T08:00Z', { cron: '0 9 * * *' });
  const notices: unknown[] = [];
  announcer.listen((frame) => frame.type === 'notice' && notices.push(frame.notice));
  state.onStart = () => Promise.reject(new Error('The folder is gone.'));
  await at('2027-01-01T09:00Z');
  expect(outcomes()).toEqual(['failed']);
  expect(notices).toMatchObject([{ kind: 'failed', scheduleId: id, detail: 'The folder is gone.' }]);
});

test.for([
  ['* * * * * *', 'UTC', 'not a cron'],
  ['2030-01-01T00:00:00', 'UTC', 'not a cron'],
  ['0 0 30 2 *', 'UTC', 'No date'],
  ['0 9 * * *', 'Mars/Olympus', 'not a time zone'],
] as const)('%s in %s is refused', async ([cron, timeZone, message]) => {
  await expect(bench('2027-01-01T08:00Z', { cron, timeZone })).rejects.toThrow(message);
});
