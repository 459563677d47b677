import { expect } from 'vitest';
import { runCli } from '../support/cli.js';
import { Instance, bpmn, drawn, expenses } from '../support/processes.js';
import { test } from '../support/server-test.js';

const [START, END] = ['<startEvent id="s"/>', '<endEvent id="e"/>'];
const task = (id) => `<userTask id="${id}" name="${id}"/>`;
const save = async (world, xml, fields) => world.api('POST /api/process', { xml: await xml, ...fields });
const titlesOf = ({ visits, steps }) =>
  visits
    .map(({ stepId }) => steps.find(({ id }) => id === stepId))
    .flatMap(({ title, flow }) => ('form' in flow.node ? title : []));

test('branches join, a rejection goes round again, and a kill loses no answer', async ({ world }) => {
  await world.start();
  const { id, check } = await save(world, drawn(expenses(world.script({ text: 'Within the rules.' }))));
  expect(check).toMatchObject({
    unsupported: [],
    activities: 5,
    roles: ['Employee', 'Finance', 'Manager', 'Director'],
  });
  await expect(Instance.start(world, id, {})).rejects.toThrow('Purpose');
  const run = await Instance.start(world, id, { Purpose: 'Fair' });
  await expect(run.send('Enter receipts', { Amount: 'much' })).rejects.toThrow('Amount');
  await run.send('Enter receipts', { Amount: 2000 });
  await run.send('Check the budget', { Account: 'Travel' });
  const { input } = await run.send('Approve', { Note: 'Too much' }, 'Send back');
  expect(Object.fromEntries(input.data)).toMatchObject({
    Amount: 2000,
    Account: 'travel',
    'Check the rules': 'Within the rules.',
  });

  await run.waitingAt('Enter receipts');
  await world.restart('SIGKILL');
  await save(world, bpmn(START + END, 's e'), { id });
  expect((await run.send('Enter receipts', { Amount: 900 })).input.earlier).toEqual({ Amount: 2000 });
  await run.send('Check the budget', { Account: 'meals' });
  await run.send('Approve', {}, 'Accept');
  const ended = await run.end();
  expect(ended.process.version).toBe(1);
  expect(titlesOf(ended).toSorted()).toEqual(
    ['Approve', 'Check the budget', 'Check the rules', 'Enter receipts'].flatMap((title) => [title, title]),
  );

  const { split, leadTime, firstPass, events } = await world.api('GET /api/mining', { source: `run:${run.id}` });
  expect([events, firstPass]).toEqual([8, 0]);
  expect(Object.values(split).reduce((sum, part) => sum + part)).toBe(leadTime.median);
  expect(Math.min(split.rework, split.agent)).toBeGreaterThan(0);
});

test('a sub-process, a timer and a condition are followed, also from a schedule', async ({ world }) => {
  await world.start();
  const timer =
    '<intermediateCatchEvent id="t"><timerEventDefinition><timeDuration>PT0.3S</timeDuration></timerEventDefinition></intermediateCatchEvent>';
  const inner = `<subProcess id="sub"><startEvent id="s2"/>${task('Inner')}<sequenceFlow id="f" sourceRef="s2" targetRef="Inner"/></subProcess>`;
  const nested = await Instance.start(world, (await save(world, bpmn(START + inner + timer + END, 's sub t e'))).id);
  await nested.send('Inner');
  const waited = (await nested.end()).visits.find(({ stepId }) => stepId === 't');
  expect(waited.endedAt - waited.startedAt).toBeGreaterThanOrEqual(300);

  const steps = [{ name: 'Sign', role: 'Director', onlyIf: 'Order total > 1000' }];
  const { id } = await save(world, drawn({ name: 'Orders', form: ['Order total: number'], steps }));
  expect(titlesOf(await (await Instance.start(world, id, { 'Order total': 1000 })).end())).toEqual([]);
  const process = { id, values: { 'Order total': 1001 } };
  const schedule = await world.api('POST /api/schedules', {
    name: 'Orders',
    cron: '0 9 1 1 *',
    timeZone: 'UTC',
    process,
  });
  expect(await world.api('POST /api/schedule/run', { id: schedule.id })).toMatchObject({ outcome: 'started' });
  await expect.poll(async () => (await world.api('GET /api/inbox')).map(({ toolName }) => toolName)).toEqual(['Sign']);
});

test('what cannot be executed is named before the start, and a join that cannot fill fails', async ({ world }) => {
  await world.start();
  const link = '<intermediateThrowEvent id="a" name="Onward"><linkEventDefinition/></intermediateThrowEvent>';
  const xml = bpmn(START + link + END, 's a');
  const { id, check } = await save(world, xml);
  expect([check.unsupported, check.notes].map((found) => found.map((each) => each.id))).toEqual([['a'], ['e']]);
  await expect(Instance.start(world, id)).rejects.toThrow('because of: Onward');
  world.write('odd.bpmn', `\ufeff${xml}`);
  const { stdout } = await runCli(world, ['process', 'check', `${world.home}/odd.bpmn`, '--json']);
  expect(JSON.parse(stdout).unsupported).toEqual(check.unsupported);
  for (const text of ['', '<html/>', xml.slice(0, 200)])
    expect((await world.request('POST /api/process', { xml: text })).status, text).toBe(422);
  await expect(save(world, xml, { id, base: 7 })).rejects.toThrow('saved meanwhile');

  const gateways = '<parallelGateway id="g"/><exclusiveGateway id="h"/>';
  const faultsOf = async (...file) => (await save(world, bpmn(...file))).check.unsupported.map((each) => each.id);
  expect(await faultsOf(START + task('A') + task('B'), 's A B A')).toEqual(['A', 'B']);
  expect(await faultsOf(START + gateways + END, 's h g h', 'g e')).toEqual(['g', 'h']);

  const fork = `${START}<exclusiveGateway id="x" name="Which"/>${task('A')}${task('B')}<parallelGateway id="j"/>${END}`;
  const run = await Instance.start(world, (await save(world, bpmn(fork, 's x A j e', 'x B j'))).id);
  await run.send('Which', {}, 'B');
  await run.send('B');
  expect((await run.end('failed')).visits.at(-1)).toMatchObject({ stepId: 'j', status: 'failed' });
});

test('a flow without a condition is "otherwise", and where none holds a person is asked', async ({ world }) => {
  await world.start();
  const start =
    '<startEvent id="s" xmlns:m="urn:madang:bpmn" m:form="N: number"/><exclusiveGateway id="x" name="Which"/>';
  const ifLarge =
    '<sequenceFlow id="f" sourceRef="x" targetRef="A"><conditionExpression>N > 5</conditionExpression></sequenceFlow>';
  const startWithOne = async (...file) => Instance.start(world, (await save(world, bpmn(...file))).id, { N: 1 });
  expect((await (await startWithOne(start + task('A') + task('B') + ifLarge, 's x B')).request()).toolName).toBe('B');
  expect((await (await startWithOne(start + task('A') + ifLarge, 's x')).request()).toolName).toBe('Which');
});

test('a what-if becomes the next version, which runs', async ({ world }) => {
  await world.start();
  const { id } = await save(world, bpmn(START + ['A', 'B', 'C'].map(task).join('') + END, 's A B C e'));
  const apply = (step, change) => world.api('POST /api/mining/apply', { source: `process:${id}`, id: step, change });
  await expect(apply('A', 'parallel')).rejects.toThrow('after another such step');
  await apply('B', 'parallel');
  expect(await apply('C', 'skip')).toEqual({ name: 'Test v3' });
  const run = await Instance.start(world, id);
  await run.send('B');
  await run.send('A');
  expect(titlesOf(await run.end()).toSorted()).toEqual(['A', 'B']);
  await apply('A', 'automate');
  expect(await (await world.request('GET /api/process/export', { id })).text()).toMatch(/serviceTask id="A"/);
});
