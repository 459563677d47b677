import { existsSync, globSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { expect } from 'vitest';
import { AGENTS } from '../support/agents.js';
import { runCli } from '../support/cli.js';
import { freePort } from '../support/nginx.js';
import { TestRun, addOpenRepository, agentStep, command } from '../support/runs.js';
import { test } from '../support/server-test.js';
import { startWorker } from '../support/temporal.js';
import { bash, never } from '../support/world.js';

const filesOn = (worker, name) => globSync(join(worker.home, '.madang/worker/worktrees/*/*', name));

test('a step on a worker looks like a local one: its conversation, its questions, its policy and its stop', async ({
  madang,
}) => {
  await madang.addRepository({ 'README.md': 'Hello\n' });
  const [plain, gpu] = await Promise.all([startWorker(madang, 'plain'), startWorker(madang, 'big', '--label', 'gpu')]);
  const first = madang.script(bash(`ln -s ${gpu.home} link`), bash('touch link/escaped'), bash('rm link; cp seed a'), {
    text: 'Copied.',
  });
  const run = await TestRun.start(madang, [
    command('seed', 'echo 1 > seed'),
    agentStep('one', first, 'seed', { label: 'gpu' }),
    agentStep('home', madang.script(bash('cp a b')), 'one', { label: 'server' }),
    agentStep('two', madang.script(bash('cp b c'), { text: [never] }), 'home'),
  ]);
  // Only the worker's disk shows that the second command leaves the folder.
  for (const allow of [true, false]) {
    await expect
      .poll(() => madang.api('GET /api/inbox'))
      .toMatchObject([{ view: { command: expect.stringMatching(allow ? /^ln/ : /escaped/) } }]);
    const [{ requestId }] = await madang.api('GET /api/inbox');
    expect((await madang.api('GET /api/workers')).workers[0]).toMatchObject({ name: 'big', work: [{ stepId: 'one' }] });
    await madang.api('POST /api/inbox/answer', { requestId, allow, message: 'Not there' });
  }
  await expect.poll(() => [plain, gpu].flatMap((worker) => filesOn(worker, 'c'))).toHaveLength(1);
  await run.do('cancel');

  const { visits } = await run.read();
  expect(visits.slice(1)).toMatchObject([
    { worker: 'big', output: 'Copied.' },
    { status: 'complete' },
    { status: 'halted' },
  ]);
  expect([visits[2].worker, existsSync(join(gpu.home, 'escaped'))]).toEqual([undefined, false]);
  expect(madang.git('show', `${visits[3].commit}:c`)).toBe('1\n');
  expect(visits[1].tokens).toBeGreaterThan(1000);
  await madang.restart();
  const messages = await madang.api('GET /api/ws/session', { sessionId: visits[1].sessionId });
  expect([messages[0].text, messages.at(-1).text, messages.flatMap(({ toolCalls = [] }) => toolCalls).length]).toEqual([
    first,
    'Copied.',
    3,
  ]);
  expect([plain, gpu].flatMap((worker) => filesOn(worker, 'seed'))).toEqual([]);
});

test.for(['SIGKILL', 'SIGSTOP'])(
  'after %s a step moves to another worker and ends once, whatever the first does later',
  async (signal, { madang }) => {
    await addOpenRepository(madang);
    const workers = await Promise.all([startWorker(madang, 'a'), startWorker(madang, 'b')]);
    const late = Promise.withResolvers();
    let tries = 0;
    const script = madang.script(
      () => bash(`echo try ${++tries} >> log`),
      () => ({ text: tries === 1 ? [late.promise, 'Late.'] : 'Done.' }),
    );
    const run = await TestRun.start(madang, [
      agentStep('work', script, [], { retries: 0 }),
      { id: 'sign', type: 'approval', promptTemplate: 'Good?', dependsOn: 'work' },
    ]);
    await expect.poll(() => madang.model.requests.length).toBeGreaterThanOrEqual(2);
    const first = workers.find((worker) => filesOn(worker, 'log').length > 0);
    first.signal(signal);
    await run.request();
    late.resolve();
    first.signal('SIGCONT');
    if (signal === 'SIGSTOP') {
      const [repository] = globSync(join(first.home, '.madang/worker/repositories/*'));
      await expect.poll(() => madang.git('-C', repository, 'log', '--all', '--patch')).toContain('+try 1');
    }
    await run.answer('APPROVE');
    expect(await run.files()).toEqual({ 'README.md': 'Hello\n', log: 'try 2\n' });
    expect((await run.read()).visits[0]).toMatchObject({
      output: 'Done.',
      worker: workers.find((other) => other !== first).name,
    });
  },
);

test('after the server is killed, the same worker goes on with its conversation and its files', async ({ madang }) => {
  await addOpenRepository(madang);
  await startWorker(madang, 'a');
  const script = madang.script(
    bash('echo x >> log'),
    ...Array(3).fill(() => ({ text: madang.lastHeard.includes('interrupted') ? 'Done.' : [never] })),
  );
  const run = await TestRun.start(madang, [agentStep('work', script)]);
  await expect.poll(() => madang.model.requests.length).toBeGreaterThanOrEqual(2);
  const [{ sessionId }] = (await run.read()).visits;
  await madang.restart('SIGKILL');
  expect((await run.files()).log).toBe('x\n');
  expect((await run.read()).visits[0].sessionId).toBe(sessionId);
});

test('Codex works on a worker, and goes on with its conversation when a review sends the step back', async ({
  world,
}) => {
  await world.withOtherAgents().start();
  await addOpenRepository(world);
  await startWorker(world, 'a');
  const round = (name) => world.script(AGENTS.codex.shell(`echo ${name} >> log`));
  const verdicts = { SHIP: 'next', REWORK: 'build' };
  const run = await TestRun.start(world, [
    agentStep('build', round('first'), [], { agent: 'codex' }),
    { id: 'gate', type: 'approval', promptTemplate: 'Good?', dependsOn: 'build', verdicts },
  ]);
  await run.answer({ allow: true, answers: { any: `REWORK ${round('second')}` } });
  const { visits } = await run.until((now) => now.visits.length > 3);
  await run.answer('SHIP');
  expect((await run.files()).log).toBe('first\nsecond\n');
  expect(visits[2]).toMatchObject({ worker: 'a', agent: 'codex', sessionId: visits[0].sessionId });
});

test("a worker's token opens nothing else, a wrong one is named, and a run waits while Temporal is down", async ({
  madang,
}) => {
  const { token } = await madang.api('GET /api/workers/token');
  expect((await madang.request('GET /api/runs', undefined, { authorization: `Bearer ${token}` })).status).toBe(401);
  const refused = await runCli(madang, ['worker', '--server', madang.server.url], { MADANG_WORKER_TOKEN: 'wrong' });
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining('refuses MADANG_WORKER_TOKEN') });

  await addOpenRepository(madang);
  const { MADANG_TEMPORAL_ADDRESS: address } = madang.env;
  const port = await freePort();
  madang.env.MADANG_TEMPORAL_ADDRESS = `127.0.0.1:${port}`;
  await madang.restart();
  const run = await TestRun.start(madang, [
    command('a', 'touch a'),
    { id: 'sign', type: 'approval', promptTemplate: 'Good?', dependsOn: 'a' },
  ]);
  await run.until(({ status, error }) => status === 'running' && /keeps trying/.test(error));

  const sockets = [];
  const relay = createServer((near) => {
    const far = connect(Number(address.split(':')[1]), '127.0.0.1');
    sockets.push(...[near, far].map((socket) => socket.on('error', () => {})));
    near.pipe(far).pipe(near);
  }).listen(port, '127.0.0.1');
  const cut = () => (relay.close(), sockets.forEach((socket) => socket.destroy()));
  madang.onClose(cut);
  await run.request();
  cut();
  await run.until(({ error }) => /keeps trying/.test(error));
  relay.listen(port, '127.0.0.1');
  await run.answer('APPROVE');
  expect(await run.files()).toHaveProperty('a');
});

test('local settings stay on the server, and what no commit holds stays on the worker', async ({ madang }) => {
  await addOpenRepository(madang, { '.gitignore': '.env\nnotes\n__pycache__\n', '.env': 'KEY=secret\n' });
  const worker = await startWorker(madang, 'a');
  const work =
    'ls -A > seen; mkdir notes __pycache__; touch notes/plan __pycache__/a.pyc; git init -q lib; touch lib/a';
  const run = await TestRun.start(madang, [agentStep('work', madang.script(bash(work)))]);
  expect(await run.files()).toMatchObject({ seen: '.git\n.gitignore\nseen\n', 'lib/a': '' });
  const [kept] = globSync(join(worker.home, '.madang/worker/kept/*/work-*'));
  expect(globSync(['*/*', '*/.git'], { cwd: kept }).toSorted()).toEqual(['lib/.git', 'notes/plan']);
  expect(filesOn(worker, 'seen')).toEqual([]);
});
