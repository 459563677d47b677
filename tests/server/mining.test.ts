import { DatabaseSync } from 'node:sqlite';
import { expect } from 'vitest';
import { runCli } from '../support/cli.js';
import { logOf } from '../support/processes.js';
import { TestRun, addOpenRepository, command } from '../support/runs.js';
import { test } from '../support/server-test.js';
import { bash } from '../support/world.js';

async function bring(world, name, body) {
  const headers = { authorization: `Bearer ${world.server.token}` };
  return (await fetch(`${world.server.url}/api/mining/log?name=${name}`, { method: 'POST', headers, body })).json();
}

test('a log is mined alike by the page and the command, and its flow is offered once', async ({ world }) => {
  await world.start();
  const text = logOf('abcd', 'abcd', 'acbd', 'abcbd', 'xy');
  const { source } = await bring(world, 'orders.csv', text);
  const {
    flows,
    name: _name,
    approvals: _approvals,
    canApply: _canApply,
    ...mined
  } = await world.api('GET /api/mining', { source });
  expect(mined).toMatchObject({ cases: 5, events: 19, activities: 6, variants: 4, medianLeadTimeSeconds: 3 * 3600 });
  world.write('orders.csv', text);
  expect(JSON.parse((await runCli(world, ['mine', `${world.home}/orders.csv`, '--json'])).stdout)).toEqual({
    ...mined,
    flows,
  });

  const exported = await (await world.request('GET /api/mining/export', { source, format: 'xes' })).text();
  expect(
    await world.api('GET /api/mining', { source: (await bring(world, 'again.xes', exported)).source }),
  ).toMatchObject(mined);

  expect(flows).toMatchObject([{ steps: [...'abcd'], cases: 4 }]);
  await world.api('POST /api/mining/flow', { source, key: flows[0].key, name: 'Orders' });
  expect((await world.api('GET /api/workflows')).map(({ name }) => name)).toContain('Orders');
  await world.restart();
  expect((await world.api('GET /api/mining', { source })).flows).toEqual([]);
});

test('a run of a workflow shows its steps, and a what-if makes a new workflow beside it', async ({ world }) => {
  await world.start();
  await addOpenRepository(world);
  const tasks = [command('build', 'true'), command('test', 'sleep 0.5', ['build']), command('pack', 'true', ['test'])];
  await world.api('POST /api/workflow', { text: JSON.stringify({ name: 'Ship', tasks }) });
  await (await TestRun.start(world, undefined, { workflow: 'Ship' })).end();
  const { steps } = await world.api('GET /api/mining', { source: 'workflow:Ship' });
  expect(steps.map(({ id }) => id)).toEqual(['build', 'test', 'pack']);
  expect(steps[1].time.median).toBeGreaterThanOrEqual(500);
  await world.api('POST /api/mining/apply', { source: 'workflow:Ship', id: 'pack', change: 'parallel' });
  const run = await (await TestRun.start(world, undefined, { workflow: 'Ship v2' })).end();
  expect(run.steps.find(({ id }) => id === 'pack').dependsOn).toEqual(['build']);
});

test('what an agent did is a case, and what it waited for names the rule that would have saved it', async ({
  world,
}) => {
  await world.start();
  await world.addRepository({ 'a.txt': 'a' });
  const prompt = world.script(bash('touch b.txt'), bash('rm b.txt'), { text: 'Done.' });
  const { client } = await world.chat(prompt);
  for (let asked = 0; asked < 2; asked++) {
    await expect.poll(() => world.api('GET /api/inbox')).toHaveLength(1);
    await world.api('POST /api/inbox/answer', {
      requestId: (await world.api('GET /api/inbox'))[0].requestId,
      allow: true,
    });
  }
  await client.next('done');
  const read = () => world.api('GET /api/mining', { source: 'tools' });
  await expect.poll(async () => (await read()).topVariants.map(({ steps }) => steps)).toEqual([['touch', 'rm']]);
  const [{ name }] = (await world.api('GET /api/mining/cases', { source: 'tools' })).rows;
  expect(prompt.startsWith(name.replace(/…$/, '')), name).toBe(true);
  const rules = (await read()).approvals.map(({ subject, rule }) => [subject, rule]);
  expect(Object.fromEntries(rules)).toEqual({
    touch: { verdict: 'allow', kind: 'command', pattern: 'touch' },
    'rm …': undefined,
  });
});

test('a log that an earlier version stored opens with its chosen columns, and its old figures are dropped', async ({
  world,
}) => {
  await world.start();
  const { source } = await bring(world, 'old.csv', 'Nr,What,Date,Time\n1,a,02/03/2026,08:00\n1,b,03/03/2026,00:30\n');
  await world.server.stop();
  using db = new DatabaseSync(`${world.home}/.madang/madang.db`);
  const options = { case: 'Nr', activity: 'What', time: 'Date', dates: 'dmy' };
  db.prepare('UPDATE eventLogs SET options = ?, mined = ?').run(
    JSON.stringify(options),
    '{"cases":1,"medianLeadTimeSeconds":86400}',
  );
  await world.start();
  expect((await world.api('GET /api/mining', { source })).medianLeadTimeSeconds).toBe(16.5 * 3600);
});
