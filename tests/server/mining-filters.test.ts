import { expect } from 'vitest';
import { runCli } from '../support/cli.js';
import { Teammate } from '../support/people.js';
import { logOf, ordersLog } from '../support/processes.js';
import { TestRun, addOpenRepository, command } from '../support/runs.js';
import { test } from '../support/server-test.js';

const HOUR = 3_600_000;
const VIEWS = ['', '/choices', '/cases', '/case', '/variants', '/values', '/resources', '/handovers', '/replay'];

const bring = async (world, text, name = 'log.csv') =>
  (await world.api(`POST /api/mining/log?name=${name}`, Buffer.from(text))).source;

test('filters apply to every view, to the export and to the command', async ({ world }) => {
  await world.start();
  const source = await bring(world, ordersLog());
  const filter = JSON.stringify([
    { by: 'attribute', name: 'Region', values: ['North'] },
    { by: 'attribute', name: 'Amount', min: 300 },
    { by: 'activity', rule: 'has', values: ['Reject'], not: true },
  ]);
  const ask = (view, more) => world.api(`GET /api/mining${view}`, { source, filter, ...more });
  expect(await ask('', { filter: '[]' })).toMatchObject({ cases: 60, open: { cases: 3, endings: ['Pay', 'Reject'] } });
  const { name: _name, approvals: _approvals, canApply: _canApply, ...mined } = await ask('');
  expect(mined).toMatchObject({ cases: 24, allCases: 60 });

  expect((await ask('/cases', { order: 'name', descending: true })).rows[0].name).toBe('order 60');
  expect((await ask('/cases', { q: 'ORDER 1' })).rows.map(({ name }) => name)).toEqual(
    [12, 14, 16, 18].map((n) => `order ${n}`),
  );
  expect(await ask('/cases', { filter: '[]', offset: 50 })).toMatchObject({ total: 60, rows: { length: 10 } });
  expect((await ask('/variants')).rows).toEqual(mined.topVariants);
  expect((await ask('/values', { name: 'Region' })).rows).toMatchObject([{ value: 'North', cases: 24 }]);
  expect((await ask('/resources', { q: 'clerk' })).rows).toMatchObject([
    { count: 24, activities: [{ name: 'Receive' }] },
  ]);
  expect((await ask('/handovers')).rows[0]).toMatchObject({
    from: 'Clerk',
    to: 'Manager',
    count: 24,
    time: { median: HOUR },
  });
  expect((await ask('/replay')).cases).toHaveLength(24);
  expect(await ask('/case', { key: 'order 1' })).toMatchObject({
    attributes: [{ value: 'South' }, { value: 100 }],
    events: [{ activity: 'Receive', resource: 'Clerk' }, { activity: 'Check' }, { activity: 'Pay' }],
  });

  const exported = await (await world.request('GET /api/mining/export', { source, filter, format: 'csv' })).text();
  expect(await world.api('GET /api/mining', { source: await bring(world, exported) })).toMatchObject({
    cases: 24,
    edges: mined.edges,
  });

  world.write('log.csv', ordersLog());
  const mine = async (...flags) =>
    JSON.parse((await runCli(world, ['mine', `${world.home}/log.csv`, '--json', ...flags])).stdout);
  expect(await mine('--filter', filter)).toEqual(mined);
  expect(await mine('--where', 'region=north', '--where', 'Amount>=300', '--lacks', 'reject')).toEqual(mined);
  expect((await mine('--since', '2026-03-02', '--until', '2026-03-03')).cases).toBe(2);

  for (const [wrong, message] of [
    ['[', 'is not JSON'],
    ['[{"by":"duration","least":1}]', 'least'],
    ['[{"by":"activity","rule":"has","values":["Ship"]}]', 'There is no activity "Ship"'],
    ['[{"by":"attribute","name":"Region","min":1}]', 'not by a range'],
  ]) {
    const response = await world.request('GET /api/mining', { source, filter: wrong });
    expect([response.status, (await response.json()).error]).toEqual([400, expect.stringContaining(message)]);
  }

  const member = await Teammate.join(world, 'Member');
  for (const view of VIEWS) {
    const response = await member.request(`GET /api/mining${view}`, { source, key: 'order 1' });
    expect(response.headers.get('madang-problem'), view).toBe('unseen');
  }
});

test('open cases, missing ends and missing times give no false figure', async ({ world }) => {
  await world.start();
  const mine = async (...log) => world.api('GET /api/mining', { source: await bring(world, ...log) });
  const timed = (header, ...rows) =>
    [`case,activity,${header}`, ...rows.map((row) => row.replace(/\d\d:\d\d/g, '2026-05-04 $&'))].join('\n');
  const unended = ['2', '3'].flatMap((id) => [`${id},Ask,08:00,09:00`, `${id},Answer,09:00,`]);
  expect(await mine(timed('start,end', '1,Ask,08:00,09:00', '1,Answer,09:00,18:00', ...unended))).toMatchObject({
    cases: 3,
    medianLeadTimeSeconds: 36_000,
    leadTime: { median: 10 * HOUR },
    open: { cases: 2, midway: 0 },
    steps: [{ timed: 3 }, { timed: 1, open: 2, time: { median: 9 * HOUR } }],
  });
  expect((await mine(timed('start time', '1,Greet,08:00', '1,Mend,08:30', '1,Bill,16:30'))).steps).toMatchObject([
    { time: { median: HOUR / 2 } },
    { time: { median: 8 * HOUR } },
    { timed: 0 },
  ]);
  const events = [...'ab'].map((name) => `<event><string key="concept:name" value="${name}"/></event>`);
  const untimed = await mine(`<log><trace>${events.join('')}</trace></log>`, 'log.xes');
  expect(untimed).toMatchObject({ timing: 'none', medianLeadTimeSeconds: null, steps: [{ timed: 0 }, { timed: 0 }] });
  expect([untimed.leadTime, untimed.edges]).toEqual([undefined, [{ from: 'a', to: 'b', count: 1, cases: 1 }]]);
  expect((await mine(logOf('ab'))).steps.map(({ timed: known }) => known)).toEqual([0, 1]);
});

test('end activities are kept with their log, for as long as it has them', async ({ world }) => {
  await world.start();
  const source = await bring(world, ordersLog());
  const id = source.slice('log:'.length);
  const keep = (endings) => world.request('POST /api/mining/endings', { id, endings });
  const openOf = async (more) => (await world.api('GET /api/mining', { source, ...more })).open;
  expect((await openOf()).cases).toBe(3);
  await keep(['pay']);
  expect((await keep(['Ship'])).status).toBe(400);
  expect(await openOf()).toMatchObject({ cases: 8, endings: ['Pay'], areEndingsChosen: true });
  expect((await world.api('GET /api/mining/cases', { source, filter: '[{"by":"open"}]' })).total).toBe(8);
  expect((await openOf({ endings: '[]' })).cases).toBe(0);

  const member = await Teammate.join(world, 'Member');
  expect((await member.request('POST /api/mining/endings', { id, endings: [] })).status).toBe(404);
  await world.api('POST /api/mining/columns', { id, activity: 'resource' });
  expect((await openOf()).areEndingsChosen).toBe(false);
  await world.api('POST /api/mining/columns', { id, resource: null });
  expect((await openOf()).cases).toBe(8);
  await keep(undefined);
  expect(await openOf()).toMatchObject({ cases: 3, areEndingsChosen: false });
});

test("a workflow's case leads to its run", async ({ world }) => {
  await world.start();
  await addOpenRepository(world);
  await world.api('POST /api/workflow', { text: JSON.stringify({ name: 'Ship', tasks: [command('build', 'true')] }) });
  const run = await (await TestRun.start(world, undefined, { workflow: 'Ship' })).end();
  const source = 'workflow:Ship';
  const [{ key }] = (await world.api('GET /api/mining/cases', { source })).rows;
  expect((await world.api('GET /api/mining/case', { source, key })).runId).toBe(run.id);
  const member = await Teammate.join(world, 'Member');
  expect((await member.request('GET /api/mining/case', { source, key })).status).toBe(404);
});
