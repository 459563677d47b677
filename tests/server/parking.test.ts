import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { inDatabase, untilParked } from '../support/parking.js';
import { Instance, bpmn } from '../support/processes.js';
import { TestRun, addOpenRepository, command, trailOf } from '../support/runs.js';
import { test } from '../support/server-test.js';

const [START, END] = ['<startEvent id="s"/>', '<endEvent id="e"/>'];
const task = (id) => `<userTask id="${id}" name="${id}"/>`;
const timer = (id, duration) =>
  `<intermediateCatchEvent id="${id}"><timerEventDefinition><timeDuration>${duration}</timeDuration></timerEventDefinition></intermediateCatchEvent>`;
const save = async (world, xml) => (await world.api('POST /api/process', { xml })).id;
const countEvents = (world, { id }) => inDatabase(world, 'SELECT id FROM runEvents WHERE runId = ?', id).length;

test('a parked instance is not touched by a restart, and an answer wakes it, even one given just before a kill', async ({
  world,
}) => {
  await world.start();
  const id = await save(world, bpmn(START + task('First') + task('Second') + END, 's First Second e'));
  const [answered, untouched] = [await Instance.start(world, id), await Instance.start(world, id)];
  await untilParked(world, answered, untouched);
  const [events, request] = [countEvents(world, untouched), await untouched.request()];

  await answered.send('First');
  await world.restart('SIGKILL');
  await answered.waitingAt('Second');
  await untilParked(world, answered);
  await answered.send('Second');
  await answered.end();
  expect(countEvents(world, untouched)).toBe(events);
  expect(await untouched.send('First')).toEqual(request);
  await untouched.waitingAt('Second');
});

test('a time wakes a parked instance beside an open request, also after a kill', async ({ world }) => {
  await world.start();
  const elements = `${START}<parallelGateway id="g"/>${task('Open')}${timer('t', 'PT4S')}${task('Later')}`;
  const run = await Instance.start(world, await save(world, bpmn(elements, 's g Open', 'g t Later')));
  const open = await run.waitingAt('Open');
  await untilParked(world, run);
  await world.restart('SIGKILL');
  await run.send('Later');
  expect(await run.send('Open')).toEqual(open);
  const waited = (await run.end()).visits.find(({ stepId }) => stepId === 't');
  expect(waited.endedAt - waited.startedAt).toBeGreaterThanOrEqual(4000);
  expect(inDatabase(world, "SELECT key FROM alarms WHERE kind = 'run'")).toEqual([]);
});

test('a parked workflow pauses, keeps what was changed in its folder, and goes on', async ({ world }) => {
  await world.start();
  await addOpenRepository(world);
  const gate = { id: 'gate', type: 'approval', promptTemplate: 'Go on?', dependsOn: ['a'] };
  const run = await TestRun.start(world, [command('a', 'echo once >> a'), gate, command('b', 'echo b > b', ['gate'])]);
  await untilParked(world, run);
  writeFileSync(join((await run.read()).visits.at(-1).folder, 'by-hand'), 'kept\n');

  await run.do('pause');
  const paused = await run.read();
  expect([trailOf(paused), paused.requests]).toEqual([['a PASS', 'gate halted'], []]);
  expect(world.git('show', `${paused.visits.at(-1).commit}:by-hand`)).toBe('kept\n');
  await run.do('resume');
  await untilParked(world, run);
  await run.answer({ allow: true });
  expect(await run.files()).toMatchObject({ a: 'once\n', b: 'b\n', 'by-hand': 'kept\n' });
});

test('more runs than are launched at once all go on after a start', async ({ world }) => {
  await world.start();
  const id = await save(world, bpmn(START + task('Only') + END, 's Only e'));
  const runs = await Promise.all(Array.from({ length: 25 }, () => Instance.start(world, id)));
  await Promise.all(runs.map((run) => run.request()));
  await world.server.stop('SIGKILL');
  // As if the server had died right after it stored an answer to each.
  inDatabase(world, `UPDATE requests SET outcome = 'allowed', answer = '{"allow":true}'`);
  inDatabase(world, 'UPDATE runs SET parked = 0');
  await world.start();
  for (const run of runs) await run.end();
});
