import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { AGENTS } from '../support/agents.js';
import { runCli } from '../support/cli.js';
import { TestRun, addOpenRepository, agentStep, command, trailOf } from '../support/runs.js';
import { test } from '../support/server-test.js';
import { bash, never } from '../support/world.js';

test("three vendors build on each other's files, and the checkout is untouched until the merge", async ({ world }) => {
  await world.withOtherAgents().start();
  await world.addRepository({ 'README.md': 'Hello\n' });
  world.edit('mine.txt', 'unsaved');
  const step = (agent, line, dependsOn, more = '') =>
    agentStep(
      agent,
      `{{prompt}} ${more} ${world.script(AGENTS[agent].shell(line), { text: `${agent} is done` })}`,
      dependsOn,
      { agent },
    );
  const run = await TestRun.start(
    world,
    [
      step('claude', 'echo one > a.txt'),
      step('codex', 'cp a.txt b.txt', ['claude']),
      step('gemini', 'cp b.txt c.txt', ['codex'], 'after: {{ codex.output }}'),
    ],
    { prompt: 'Keep {{claude.output}} as text' },
  );
  expect(await run.files()).toEqual({ 'README.md': 'Hello\n', 'a.txt': 'one\n', 'b.txt': 'one\n', 'c.txt': 'one\n' });
  expect(world.lastHeard).toContain('Keep {{claude.output}} as text after: codex is done');
  const { visits } = await run.read();
  for (const visit of visits.slice(0, 3)) expect(visit.tokens).toBeGreaterThan(1000);
  expect(await world.api('GET /api/run/changes', { id: run.id, visit: 'codex' })).toEqual([
    { file: 'b.txt', kind: 'added', added: 1, removed: 0 },
  ]);
  expect(await world.api('GET /api/run/diff', { id: run.id, file: 'c.txt' })).toMatchObject({
    hunks: [{ lines: ['+one'] }],
  });
  expect(await world.api('GET /api/ws/file', { path: join(visits[1].folder, 'b.txt') })).toMatchObject({
    content: 'one\n',
  });
  expect(world.git('status', '--short', '--branch')).toBe('## main\n?? mine.txt\n');

  writeFileSync(join(visits[0].folder, 'later.txt'), 'by hand');
  await run.do('merge');
  expect(['c.txt', 'later.txt', 'mine.txt'].map((file) => world.read(file))).toEqual(['one\n', 'by hand', 'unsaved']);
  expect(visits.slice(0, 3).map(({ folder }) => existsSync(folder))).toEqual([false, false, false]);
  expect(world.git('worktree', 'list').trim().split('\n')).toHaveLength(1);
  expect(world.git('for-each-ref', '--format=%(refname)')).toBe('refs/heads/main\n');
  expect(await world.api('DELETE /api/run', { id: run.id })).toEqual({ ok: true });
});

test("a failing check goes back to its author's own conversation, a bounded number of times", async ({ madang }) => {
  await addOpenRepository(madang);
  const mend = madang.script(bash('echo 2 > b'));
  const tasks = [
    agentStep('write', `Zebra ${madang.script(bash('echo 1 > a'))}`),
    { id: 'check', type: 'check', command: `touch junk; test -f b || { echo '${mend}'; false; }`, dependsOn: 'write' },
    { id: 'strict', type: 'check', command: 'test -f c', dependsOn: 'check', maxRounds: 1 },
  ];
  const run = await TestRun.start(madang, tasks);
  const failed = await run.end('failed');
  expect(trailOf(failed)).toEqual(['write PASS', 'check FAIL', 'write PASS', 'check PASS', 'strict failed']);
  expect(failed.error).toBe('strict: The verdict is still FAIL after round 1.');
  expect([failed.visits[2].sessionId, madang.lastHeard.includes('Zebra')]).toEqual([failed.visits[0].sessionId, true]);

  writeFileSync(join(failed.visits[4].folder, 'c'), '3\n');
  await run.do('retry');
  expect(await run.files()).toEqual({ 'README.md': 'Hello\n', a: '1\n', b: '2\n', c: '3\n' });
});

test('a conflict goes to an agent, and what that leaves goes to the inbox', async ({ madang }) => {
  await addOpenRepository(madang);
  const run = await TestRun.start(madang, [
    command('left', 'echo left > README.md'),
    command('right', 'echo right > README.md'),
  ]);
  const { view } = await run.answer('They are resolved');
  expect(madang.lastHeard).toContain('conflict marker');
  expect(view.questions[0].question).toContain('README.md');
  await run.request();
  const file = join((await run.read()).visits.at(-1).folder, 'README.md');
  expect(readFileSync(file, 'utf8')).toContain('<<<<<<<');
  writeFileSync(file, 'both\n');
  await run.answer('They are resolved');
  expect(await run.files()).toEqual({ 'README.md': 'both\n' });

  madang.edit('README.md', 'mine\n');
  madang.commitAll('Mine');
  await expect(run.do('merge')).rejects.toThrow(/409 .*README.md/);
  expect([madang.read('README.md'), madang.git('status', '--short')]).toEqual(['mine\n', '']);
});

test('an approval outlasts the server, picks a branch, and a confirmation always asks', async ({ madang }) => {
  await addOpenRepository(madang);
  const run = await TestRun.start(madang, [
    { id: 'ask', type: 'approval', promptTemplate: 'Tea for {{prompt}}?', verdicts: { TEA: 'next', COFFEE: 'next' } },
    command('tea', 'touch tea', 'ask', { when: { step: 'ask', is: 'tea' }, requiresConfirmation: true }),
    command('coffee', 'touch coffee', 'ask', { when: { step: 'ask', is: 'coffee' } }),
    command('serve', 'touch served', ['tea', 'coffee']),
  ]);
  const { requestId } = await run.request();
  await madang.restart('SIGKILL');
  expect(await run.answer('Tea, with milk')).toMatchObject({
    requestId,
    view: { questions: [{ question: 'Tea for The goal?' }] },
  });
  await run.answer({ allow: false, message: 'Not yet' });
  expect((await run.end('failed')).error).toBe('tea: It was declined. Not yet');
  await run.do('retry');
  await run.answer({ allow: true });
  expect(Object.keys(await run.files())).toEqual(['README.md', 'served', 'tea']);
  expect((await run.read()).visits[0]).toMatchObject({ verdict: 'TEA', output: 'with milk' });
});

test("the project's policy binds a worktree, and by default only what is risky asks", async ({ madang }) => {
  await madang.addRepository({ a: '' });
  await madang.api('POST /api/policy/rule', { verdict: 'deny', kind: 'command', pattern: 'touch forbidden' });
  const run = await TestRun.start(madang, [
    command('safe', 'touch safe'),
    command('denied', 'touch forbidden', 'safe', { optional: true }),
    command('risky', `touch ${madang.at('outside')}`, 'denied'),
  ]);
  await run.answer({ allow: false });
  expect(trailOf(await run.end('failed'))).toEqual(['safe PASS', 'denied FAIL', 'risky failed']);
  expect(existsSync(madang.at('outside'))).toBe(false);
});

test('after a crash, a step overwrites what it had begun without asking', async ({ madang }) => {
  await madang.addRepository({ a: '' });
  await madang.api('POST /api/policy/rule', { verdict: 'allow', kind: 'command', pattern: 'sleep *' });
  const run = await TestRun.start(madang, [command('write', 'test -f b && exit; echo 1 > b; sleep 600')]);
  await run.until(({ visits }) => !!visits[0]?.folder && existsSync(join(visits[0].folder, 'b')));
  await madang.restart('SIGKILL');
  expect(await run.files()).toEqual({ a: '', b: '1\n' });
});

test('a spent budget pauses, and the agent goes on in its session once it is raised', async ({ madang }) => {
  await addOpenRepository(madang);
  const gate = Promise.withResolvers();
  const script = madang.script(bash('touch a'), { text: [gate.promise, 'Done.'] });
  const run = await TestRun.start(madang, [agentStep('one', script), command('two', 'touch b', 'one')], { budget: 10 });
  expect((await run.end('paused')).error).toMatch(/budget of 10 tokens/);
  await expect(run.do('resume')).rejects.toThrow('409');
  const paused = await run.until(({ visits }) => visits[0].status === 'halted');
  gate.resolve();
  await run.do('resume', { budget: 0 });
  expect(Object.keys(await run.files())).toContain('b');
  expect((await run.read()).visits[0].sessionId).toBe(paused.visits[0].sessionId);
});

test('a cancel reaches a running command and agent and keeps their work; a step can be done afresh', async ({
  madang,
}) => {
  await addOpenRepository(madang);
  const run = await TestRun.start(madang, [
    command('slow', `echo x >> count; test -f ${madang.home}/go || sleep 600`),
    agentStep('think', madang.script({ text: [never] })),
  ]);
  await run.until(
    ({ visits }) =>
      visits.some(({ folder }) => folder && existsSync(join(folder, 'count'))) && madang.model.requests.length > 0,
  );
  await run.do('cancel');
  const cancelled = await run.end('cancelled');
  expect(trailOf(cancelled).toSorted()).toEqual(['slow halted', 'think halted']);
  expect(madang.children().filter((child) => child.command.includes('sleep'))).toEqual([]);
  expect(await madang.api('GET /api/activity')).toEqual([]);
  expect(await madang.api('GET /api/run/changes', { id: run.id, visit: 'slow' })).toMatchObject([{ file: 'count' }]);

  madang.write('go', '');
  await run.do('retry', { stepId: 'slow' });
  await run.until(({ visits }) => visits.some(({ stepId, status }) => stepId === 'slow' && status === 'complete'));
  const { folder } = (await run.read()).visits.find(({ stepId }) => stepId === 'slow');
  expect(readFileSync(join(folder, 'count'), 'utf8')).toBe('x\n');
});

test('a stall is retried a bounded number of times, and only so many agents work at once', async ({ world }) => {
  await world.start({ MADANG_RUN_AGENTS: '1' });
  await addOpenRepository(world);
  const stuck = (id) =>
    agentStep(id, world.script({ text: [never] }), [], {
      stallMinutes: 0.05,
      retries: 0,
    });
  const run = await TestRun.start(world, [stuck('a'), stuck('b')]);
  await run.until(({ visits }) => String(visits.map(({ status }) => status).toSorted()) === 'queued,running');
  expect((await run.end('failed')).visits).toMatchObject(
    [0, 1].map(() => ({ failures: 1, error: 'Nothing happened for 0.05 minutes.' })),
  );
});

test('a step falls back to the next agent when one is missing or rate-limited', async ({ world }) => {
  await world.withOtherAgents().start({ GEMINI_PATH: '/nowhere', CLAUDE_CODE_MAX_RETRIES: '0' });
  await addOpenRepository(world);
  const limited = () => (world.model.requests.at(-1).messages ? { status: 429 } : { text: 'Verdict: **PASS**' });
  const run = await TestRun.start(world, [{ id: 'look', type: 'research', promptTemplate: world.script(limited) }]);
  expect((await run.end()).visits[0]).toMatchObject({ agent: 'codex', output: 'Verdict: **PASS**', failures: 0 });
});

test("auto: an agent's plan is repaired, edited by a person, and run", async ({ madang }) => {
  await addOpenRepository(madang);
  const plan = (line) => `name: plan\ntasks:\n  - {id: a, type: command, command: ${line}}\n`;
  const replies = ['No plan.', `Here:\n\`\`\`yaml\n${plan('touch proposed')}\`\`\``];
  const script = madang.script(() => ({ text: replies[Number(madang.lastHeard.includes('cannot be read'))] }));
  const run = await TestRun.start(madang, undefined, { workflow: 'auto', prompt: script });
  const { requestId, input } = await run.request();
  expect(input.text).toBe(plan('touch proposed'));
  await expect(run.do('plan', { requestId, text: plan('x').replace('id: a', 'id: check') })).rejects.toThrow(
    'Line 3: The id "check" is taken.',
  );
  await run.do('plan', { requestId, text: plan('touch edited') });
  expect(Object.keys(await run.files())).toEqual(['README.md', 'edited']);
  expect((await run.read()).steps.slice(0, 3)).toMatchObject([
    { id: 'plan' },
    { id: 'a', dependsOn: ['plan'] },
    { id: 'check', dependsOn: ['a'] },
  ]);
});

test('a race keeps the smallest change that passes', async ({ madang }) => {
  await addOpenRepository(madang);
  const tries = { big: 'seq 9 > ok', small: 'seq 2 > ok', broken: 'echo 1 > other', lazy: 'true' };
  const run = await TestRun.start(
    madang,
    [
      ...Object.entries(tries).flatMap(([id, line]) => [
        command(id, line),
        { id: `check-${id}`, type: 'check', dependsOn: id, optional: true },
      ]),
      { id: 'pick', type: 'pick', dependsOn: Object.keys(tries).map((id) => `check-${id}`) },
    ],
    { check: 'test ! -f other' },
  );
  expect(await run.files()).toEqual({ 'README.md': 'Hello\n', ok: '1\n2\n' });
});

test("the company's departments are in the office, and a gate can end it", async ({ madang }) => {
  await addOpenRepository(madang);
  const gate = Promise.withResolvers();
  const run = await TestRun.start(madang, undefined, {
    workflow: 'company',
    prompt: madang.script({ text: [gate.promise, '## Verdict\n\nKILL'] }),
  });
  await expect
    .poll(() => madang.api('GET /api/office'))
    .toMatchObject({
      agents: [{ role: 'research', projectPath: madang.project }],
      departments: expect.arrayContaining([expect.objectContaining({ name: 'security' })]),
    });
  gate.resolve();
  expect(trailOf(await run.end())).toEqual(['research KILL', 'result PASS']);
});

test('each of many clients gets each event once, and resumes after the last that it saw', async ({ madang }) => {
  await addOpenRepository(madang);
  const run = await TestRun.start(madang, [command('a', 'touch a'), command('b', 'touch b', 'a')]);
  async function listen(headers) {
    let text = '';
    for await (const part of (await madang.request('GET /api/run/events', { id: run.id }, headers)).body.pipeThrough(
      new TextDecoderStream(),
    ))
      if (/"run":\{[^\n]*"status":"complete"[^]*\n\n$/.test((text += part))) break;
    return Array.from(text.matchAll(/^id: (\d+)/gm), ([, id]) => Number(id));
  }
  const [first, ...others] = await Promise.all(Array.from({ length: 30 }, () => listen()));
  expect(first).toEqual(Array.from({ length: Math.max(8, first.length) }, (_, index) => index + 1));
  expect(others).toEqual(others.map(() => first));
  expect(await listen({ 'last-event-id': '5' })).toEqual(first.slice(5));
});

test('madang run works with and without a server, and names what is wrong', async ({ world }) => {
  world.write('.gitconfig', '[user]\nname = Test\nemail = test@example.com\n');
  const task = `  - id: t1\r\n    type: Implement\r\n    promptTemplate: "{{prompt}} ${world.script(bash('touch made'))}"\r\n`;
  const file = world.write('flow.yml', `\uFEFFname: mine\r\ntasks:\r\n${task}`);
  const args = ['run', file, '--project', world.project, '--prompt', 'Make 차', '--json'];
  expect(JSON.parse((await runCli(world, args)).stdout).error).toMatch(/not in a git commit/);
  world.git('init');
  world.git('commit', '--allow-empty', '--message', 'First');

  for (const start of [() => {}, () => world.start()]) {
    await start();
    const { code, stdout, stderr } = await runCli(world, args);
    expect([code, JSON.parse(stdout)]).toMatchObject([
      0,
      { status: 'complete', branch: expect.stringMatching(/^madang\/make-차-/) },
    ]);
    expect(world.git('ls-tree', '--name-only', JSON.parse(stdout).branch)).toBe('made\n');
    expect(stderr).toContain('t1 (claude) complete');
  }
  writeFileSync(file, `name: mine\ntasks:\n${task}    dependsOn: [t9]`);
  expect(await runCli(world, args.slice(0, -1))).toMatchObject({ code: 1, stderr: 'Line 6: There is no step "t9".\n' });
});
