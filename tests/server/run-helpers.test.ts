import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { AGENTS } from '../support/agents.js';
import { TestRun, addOpenRepository, agentStep } from '../support/runs.js';
import { test } from '../support/server-test.js';
import { bash, never, use } from '../support/world.js';

const LATE = 'until test -f go; do sleep 0.05; done; sleep 1; echo built > late.txt';
const spawnAgent = (message) => use('multi_agent_v1.spawn_agent', { message });

async function start(world, agent, steps) {
  await world.withOtherAgents().withBuiltin().start();
  await addOpenRepository(world, { 'late.sh': LATE });
  return TestRun.start(world, [agentStep('a', world.script(...steps), [], { agent })]);
}

test.for([
  ['claude', bash('nohup sh late.sh >/dev/null 2>&1 &')],
  ['gemini', use('run_shell_command', { command: 'sh late.sh', is_background: true })],
])('a step waits for a command that %s has left running without a word', async ([agent, call], { world }) => {
  const run = await start(world, agent, [call, { text: 'It builds.' }]);
  const { visits } = await run.until(
    async () => world.model.requests.length > 1 && (await world.api('GET /api/activity')).length === 0,
  );
  writeFileSync(join(visits[0].folder, 'go'), '');
  expect(await run.files()).toMatchObject({ 'late.txt': 'built\n' });
});

test('a pause ends such a command', async ({ world }) => {
  const run = await start(world, 'claude', [bash('nohup sleep 600 >/dev/null 2>&1 &'), { text: [never] }]);
  const sleepers = () => world.children().filter(({ command }) => command === 'sleep 600');
  await run.until(() => world.model.requests.length > 1 && sleepers().length > 0);
  await run.do('pause');
  expect(sleepers()).toEqual([]);
});

test('a daemon that a command has started holds up no step', async ({ world }) => {
  const daemon = `node -e "child_process.spawn('sleep', ['600'], { detached: true, stdio: 'ignore' }).unref()"`;
  await (await start(world, 'claude', [bash(daemon)])).end();
  const sleepers = world.children().filter(({ command }) => command === 'sleep 600');
  for (const { pid } of sleepers) process.kill(pid);
  expect(sleepers).toHaveLength(1);
});

test("a budget counts the built-in agent's helper", async ({ world }) => {
  const run = await start(world, 'builtin', [use('delegate', { description: 'Help', task: 'Help' })]);
  const alone = await TestRun.start(world, [agentStep('a', 'Hello', [], { agent: 'builtin' })]);
  expect((await run.end()).tokens).toBeGreaterThan((await alone.end()).tokens + 1000);
});

test("a step waits for Codex's subagent, and counts its tokens", async ({ world }) => {
  const gate = Promise.withResolvers();
  const late = world.script({ text: [gate.promise], ...AGENTS.codex.shell('echo built > late.txt') });
  const run = await start(world, 'codex', [spawnAgent(late), { text: 'It builds.' }]);
  const alone = await (await TestRun.start(world, [agentStep('a', 'Hello', [], { agent: 'codex' })])).end();
  await run.until(() => world.model.requests.length >= 4);
  gate.resolve();
  expect(await run.files()).toMatchObject({ 'late.txt': 'built\n' });
  expect((await run.read()).tokens).toBeGreaterThan(alone.tokens + 1000);
});

test("a pause stops Codex's subagent too", async ({ world }) => {
  const run = await start(world, 'codex', [spawnAgent(world.script({ text: [never] })), { text: [never] }]);
  await run.until(() => world.model.requests.length >= 3);
  await run.do('pause');
  expect(await world.api('GET /api/activity')).toEqual([]);
});
