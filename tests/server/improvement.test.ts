import { expect } from 'vitest';
import { runCli } from '../support/cli.js';
import { Teammate } from '../support/people.js';
import { Instance, bpmn, logOf } from '../support/processes.js';
import { test } from '../support/server-test.js';

const task = (id, more = '') =>
  `<userTask id="${id}" name="${id}" xmlns:m="urn:madang:bpmn" m:role="Office">${more}</userTask>`;
const startWith = (form) => `<startEvent id="s" xmlns:m="urn:madang:bpmn" m:form="${form}"/>`;
const LINE = bpmn(`<startEvent id="s"/>${[...'ABC'].map((id) => task(id)).join('')}<endEvent id="e"/>`, 's A B C e');

test('a log is compared with a saved process, an uploaded file and from the command alike', async ({ world }) => {
  await world.start();
  const [analyst, other] = [await Teammate.join(world, 'Analyst'), await Teammate.join(world, 'Clerk')];
  const text = logOf('abc', 'abc', 'ac', 'abbc', 'axc');
  const { source } = await analyst.send('POST /api/mining/log', { name: 'orders.csv' }, text);
  const { uploadId } = await analyst.send('POST /api/upload', { name: 'orders.bpmn' }, LINE);
  const { id } = await world.api('POST /api/process', { xml: LINE });
  const compare = async (model, more) => {
    const {
      xml: _xml,
      modelName: _name,
      ...report
    } = await analyst.api('GET /api/mining/conformance', { source, model, ...more });
    return report;
  };
  const report = await compare(`process:${id}`);
  expect(report).toMatchObject({
    cases: 5,
    fitting: 2,
    deviating: 3,
    unknown: 0,
    unmatched: ['x'],
    fitness: 1 - 4 / 30,
  });
  expect(report.deviations.map(({ kind, name, cases }) => `${kind} ${name} ${cases}`)).toEqual([
    'skipped B 2',
    'repeated B 1',
    'extra x 1',
  ]);
  expect(await compare(`upload:${uploadId}`)).toEqual(report);

  world.write('orders.csv', text);
  world.write('orders.bpmn', LINE);
  const mine = (...flags) =>
    runCli(world, ['mine', `${world.home}/orders.csv`, '--model', `${world.home}/orders.bpmn`, ...flags]);
  expect(JSON.parse((await mine('--json')).stdout).conformance).toEqual(report);
  expect((await mine('--match', 'x=B')).stdout).toContain('3 of 5 cases fit the model');

  const filter = JSON.stringify([{ by: 'conformance', model: `upload:${uploadId}`, result: 'skipped', name: 'B' }]);
  expect(
    (await analyst.api('GET /api/mining/cases', { source, filter, order: 'name' })).rows.map(({ name }) => name),
  ).toEqual(['2', '4']);
  const own = await other.send('POST /api/mining/log', { name: 'own.csv' }, text);
  await expect(
    other.api('GET /api/mining/conformance', { source: own.source, model: `upload:${uploadId}` }),
  ).rejects.toThrow('not among your files');
  await expect(other.api('GET /api/mining', { source: own.source, filter })).rejects.toThrow('not among your files');
});

test('instances are cases with their rounds, events, values and people, as far as the caller may see them', async ({
  world,
}) => {
  await world.start();
  const author = await Teammate.join(world, 'Author');
  const rounds =
    '<multiInstanceLoopCharacteristics isSequential="true"><loopCardinality>2</loopCardinality></multiInstanceLoopCharacteristics>';
  const timer = (id, host, time) =>
    `<boundaryEvent id="${id}" name="${id}" attachedToRef="${host}"><timerEventDefinition><timeDuration>${time}</timeDuration></timerEventDefinition></boundaryEvent>`;
  const elements =
    startWith('Amount: number') +
    task('Sign', rounds) +
    task('Wait') +
    task('Chase') +
    timer('Late', 'Wait', 'PT0.05S') +
    timer('Never', 'Sign', 'P1D');
  const { id } = await author.api('POST /api/process', {
    xml: bpmn(elements, 's Sign Wait', 'Late Chase', 'Never Chase'),
  });
  const clerk = await Teammate.join(world, 'Clerk');
  await author.api('POST /api/process/holder', {
    id,
    role: 'Office',
    person: (await world.api('GET /api/server')).me.id,
  });
  const run = Object.assign(await Instance.start(clerk, id, { Amount: 700 }), { world });
  const first = await run.send('Sign');
  await run.until(({ requests }) => requests.some(({ requestId }) => requestId !== first.requestId));
  await run.send('Sign');
  await run.send('Chase');
  await run.end();
  await (await Instance.start(world, id, { Amount: 5 })).waitingAt('Sign');

  const source = `process:${id}`;
  expect(await world.api('GET /api/mining', { source })).toMatchObject({ cases: 2, open: { cases: 1 }, firstPass: 1 });
  const shown = await world.api('GET /api/mining/case', { source, key: run.id });
  expect(shown).toMatchObject({ name: 'Test · 700', attributes: [{ name: 'Amount', value: 700 }] });
  expect(shown.events.map(({ activity, isUnfinished }) => activity + (isUnfinished ? '…' : ''))).toEqual([
    'Sign',
    'Sign',
    'Wait…',
    'Late',
    'Chase',
  ]);
  expect(shown.events[0].resource).toEqual(expect.any(String));
  expect(await world.api('GET /api/mining/conformance', { source, model: source })).toMatchObject({
    fitting: 2,
    fittingSoFar: 1,
  });

  const exported = await (await author.request('GET /api/mining/export', { source, format: 'csv' })).text();
  const hidden = await author.api('GET /api/mining/case', { source, key: run.id });
  expect(hidden).toMatchObject({ name: 'Test #1', attributes: [] });
  expect(hidden.events.flatMap(({ resource }) => resource ?? [])).toEqual([]);
  expect(exported).not.toContain('Amount');
});

test('a forecast comes once enough have finished, and the author is told of a constraint once', async ({ world }) => {
  await world.start();
  const { id } = await world.api('POST /api/process', {
    xml: bpmn(`<startEvent id="s"/>${task('Approve')}`, 's Approve'),
  });
  const waiting = await Instance.start(world, id);
  await waiting.waitingAt('Approve');
  const forecast = async () => (await world.api('GET /api/process/forecast', { runId: waiting.id })).forecast;
  const notices = [];
  async function listen() {
    const client = await world.connect();
    client.socket.on(
      'message',
      (frame) => JSON.parse(frame).notice?.constraint && notices.push(JSON.parse(frame).notice),
    );
    client.send({ type: 'watch' });
  }
  async function finish(count) {
    const runs = await Promise.all(Array.from({ length: count }, () => Instance.start(world, id)));
    for (const run of runs) await run.send('Approve');
    for (const run of runs) await run.end();
  }
  await listen();
  await finish(4);
  expect(await forecast()).toBeUndefined();
  await finish(5);
  expect(await forecast()).toMatchObject({ median: expect.any(Number), p80: expect.any(Number) });
  expect((await world.api('GET /api/process/instances', { id, state: 'running' })).rows[0].forecast).toBeDefined();
  expect(notices).toEqual([]);

  await finish(1);
  await expect.poll(() => notices).toMatchObject([{ kind: 'constraint', title: 'Test', detail: 'Approve' }]);
  await world.restart();
  await listen();
  await finish(1);
  // The worker answers in order, so its look at the process comes before this.
  expect(await world.api('GET /api/mining/loads', { source: `process:${id}` })).toMatchObject([
    { name: 'Approve', isConstraint: true },
  ]);
  expect(notices).toHaveLength(1);
});
