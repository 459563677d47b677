import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { test } from '../support/server-test.js';
import { addPuppet, createTeam } from '../support/team.js';
import { never, use } from '../support/world.js';

const puppets = (...ids) => ids.map((id) => ({ id, agent: 'acp-puppet' }));
const TOOL_NAMES = { claude: 'mcp__madang__', codex: 'mcp__madang.', gemini: 'mcp_madang_' };
const callOf = (agent) => (name, input) => use(TOOL_NAMES[agent] + name, input);
const finishOf = (agent) => (heard) =>
  callOf(agent)('finish_task', {
    id: [...JSON.stringify(heard).matchAll(/Task (\w+) is claimed/g)].at(-1)[1],
    result: agent,
  });

test('dependencies block and unblock, a cycle is refused, and only a claimant finishes', async ({ madang }) => {
  await madang.addProject();
  const team = await createTeam(madang, [{ id: 'one' }, { id: 'two' }]);
  const a = await team.add('a');
  const b = await team.add('b', { depends_on: [a.slice(0, 6)] });
  const c = await team.add('c', { depends_on: [a, b] });
  const change = (id, fields) => team.api(`PATCH tasks/${id}`, fields);
  await expect(change(a, { title: 'other', depends_on: [c] })).rejects.toThrow('409 "other" would wait for itself');
  await expect(change(b, { status: 'in_progress', agent_id: 'one' })).rejects.toThrow('409');
  await expect(team.add('d', { owner: 'nobody' })).rejects.toThrow('It has: one, two');

  await change(a, { status: 'in_progress', agent_id: 'one' });
  await expect(change(a, { status: 'in_progress', agent_id: 'two' })).rejects.toThrow('409');
  await expect(change(a, { status: 'done', agent_id: 'two' })).rejects.toThrow('409');
  await change(a, { status: 'done', agent_id: 'one' });
  expect(await team.statuses()).toEqual({ a: 'done', b: 'pending', c: 'blocked' });
  await team.api(`DELETE tasks/${b}`);
  expect(await team.statuses()).toEqual({ a: 'done', c: 'pending' });
  await change(a, { status: 'failed' });
  expect(await team.statuses()).toEqual({ a: 'failed', c: 'blocked' });

  await team.api('POST inbox/send', { to: 'all', message: '안녕' });
  for (const agent of ['one', 'one', 'two'])
    expect((await team.api('GET inbox/peek', { agent })).messages).toMatchObject([
      { from: 'webchat', body: '안녕', read: false },
    ]);
  expect(await madang.api('GET /api/team/crew')).toMatchObject({
    agentCount: 2,
    taskCounts: { failed: 1 },
    config: { template: 'own' },
  });
  await expect(madang.api('POST /api/team/create', { name: 'crew' })).rejects.toThrow('409');
  await madang.api('DELETE /api/team/crew');
  await expect(team.api('GET events')).rejects.toThrow('404');
  expect((await madang.request('POST /api/team/create', { name: 'crew' })).status).toBe(201);
  expect(await team.snapshot()).toMatchObject({ tasks: [], messages: [], budget: 200_000 });
});

test('templates are checked, built-in ones stay, and a model can write one', async ({ madang }) => {
  const save = (name, yaml) => madang.api('POST /api/template/save', { name, yaml });
  await expect(save('mine', '- a list')).rejects.toThrow('400');
  await expect(save('mine', 'agents: [{id: a}, {id: a}]')).rejects.toThrow('twice');
  await expect(save('leader-worker', 'agents: [{id: a}]')).rejects.toThrow('403');
  await expect(madang.api('DELETE /api/template/leader-worker')).rejects.toThrow('403');

  const yaml = 'agents: [{id: a}]\ntasks: [{subject: x}, {subject: y, depends_on: [x]}]\n';
  const prompt = madang.script({ text: `\`\`\`yaml\n${yaml}\`\`\`` });
  const stream = await (await madang.request('POST /api/template/generate', { prompt })).text();
  expect(stream).toBe(`data: ${JSON.stringify({ chunk: yaml })}\n\ndata: {"done":true}\n\n`);
  await save('mine', yaml);
  expect((await madang.api('GET /api/template/list')).templates).toHaveLength(4);
  const { name } = await madang.api('POST /api/team/create', { template: 'mine' });
  expect((await madang.api(`GET /api/team/${name}/tasks`, { status: 'blocked' })).tasks).toMatchObject([
    { title: 'y' },
  ]);
});

test('8 agents race for 100 tasks, and each task is claimed once', async ({ world }) => {
  await world.start({ MADANG_RUN_AGENTS: '8' });
  await world.addProject();
  const names = Array.from({ length: 8 }, (_, index) => `w${index}`);
  const [ids, claims, allThere] = [[], [], Promise.withResolvers()];
  const turns = await addPuppet(world, async ({ me, call }) => {
    if (turns.length === names.length) allThere.resolve();
    await allThere.promise;
    // Half go for the same ids in the same order, and half for whatever is next.
    for (const id of ids) {
      const { task } = await call('claim_task', names.indexOf(me) % 2 ? { id } : {});
      if (task === null) break;
      if (!task) continue;
      claims.push([task.id, me]);
      await call('finish_task', { id: task.id });
    }
  });
  const team = await createTeam(
    world,
    puppets(...names).map((member) => ({ ...member, task: 'Race.' })),
  );
  for (let index = 0; index < 100; index++) ids.push(await team.add(`t${index}`));
  await team.api('POST run', { goal: 'All of them' });

  const { run, tasks, taskSummary } = await team.ended();
  expect([run.status, taskSummary.done]).toEqual(['complete', 100]);
  expect(claims.toSorted()).toEqual(tasks.map(({ id, agent_id }) => [id, agent_id]).toSorted());
  expect(new Set(claims.map(([, me]) => me)).size).toBeGreaterThan(1);

  const { authorization } = turns[0];
  expect((await world.request('GET /api/team/list', undefined, { authorization })).status).toBe(401);
  expect((await world.request('POST /mcp', {})).status).toBe(401);
  expect((await world.request('POST /mcp', {}, { authorization: authorization.replace(/ ./, ' x') })).status).toBe(401);
});

test('a claim is released when its agent is stopped or dies, and kept through a pause and a kill', async ({
  madang,
}) => {
  await madang.addProject();
  let isHanging = true;
  const turns = await addPuppet(madang, ({ prompt, call }) => {
    const held = /You still hold:\n- (\w+)/.exec(prompt)?.[1];
    return isHanging ? never : held && call('finish_task', { id: held });
  });
  const team = await createTeam(madang, puppets('one', 'two', 'three'));
  const id = await team.add('a', { owner: 'one' });
  const { runId } = await team.api('POST run', {});
  const claim = async (count) => {
    await expect.poll(() => turns.filter(({ task }) => task === id).length, { timeout: 30_000 }).toBe(count);
    return turns.findLast(({ task }) => task === id);
  };

  expect((await claim(1)).me).toBe('one');
  await team.api('DELETE agents', { agentId: 'one' });
  const dying = await claim(2);
  process.kill(dying.pid, 'SIGKILL');
  const heir = await claim(3);
  expect([dying.me, heir.me].toSorted()).toEqual(['three', 'two']);
  expect(await dying.call('finish_task', { id })).toEqual({
    error: expect.stringContaining('Only whoever has claimed'),
  });

  await madang.api('POST /api/run/pause', { id: runId });
  expect(await team.statuses()).toEqual({ a: 'in_progress' });
  await madang.api('POST /api/run/resume', { id: runId });
  await expect.poll(() => turns.filter(({ me }) => me === heir.me)).toHaveLength(2);
  isHanging = false;
  await madang.restart('SIGKILL');
  expect(await team.ended()).toMatchObject({
    run: { status: 'complete' },
    tasks: [{ status: 'done', agent_id: heir.me }],
  });
  expect(turns.filter(({ task }) => task)).toHaveLength(3);
});

test('with worktrees a task gets the files that it builds on, and the goal ends in one branch', async ({ madang }) => {
  await madang.addRepository({ 'README.md': 'x\n' });
  const turns = await addPuppet(madang, async ({ me, task, cwd, call }) => {
    if (me === 'one') writeFileSync(join(cwd, 'a.txt'), 'a');
    if (me === 'two') writeFileSync(join(cwd, 'b.txt'), `${readFileSync(join(cwd, 'a.txt'))}b`);
    if (me !== 'lazy' && task) await call('finish_task', { id: task });
  });
  const team = await createTeam(madang, [
    ...puppets('one', 'two', 'lazy', 'idle'),
    { id: 'lead', role: 'leader', agent: 'acp-puppet' },
  ]);
  await team.add('b', { owner: 'two', depends_on: [await team.add('a', { owner: 'one' })] });
  await team.add('d', { depends_on: [await team.add('c', { owner: 'lazy' })] });
  await team.api('POST run', { worktree: true });
  await expect(team.api('POST run', { goal: 'Another' })).rejects.toThrow('409');

  const { run } = await team.ended();
  expect(await team.statuses()).toEqual({ a: 'done', b: 'done', c: 'failed', d: 'blocked' });
  expect(turns.map(({ me }) => me).toSorted()).toEqual(['lazy', 'lazy', 'lead', 'one', 'two']);
  expect(turns.at(-1).prompt).toContain('c (failed)');
  expect(madang.git('show', `${run.branch}:b.txt`)).toBe('ab');
  expect(madang.git('status', '--porcelain')).toBe('');
});

test('a conflict between two tasks goes to the member who needs both', async ({ madang }) => {
  await madang.addRepository({ 'a.txt': 'x\n' });
  const turns = await addPuppet(madang, ({ me, task, cwd, call }) => {
    writeFileSync(join(cwd, 'a.txt'), `${me}\n`);
    return call('finish_task', { id: task });
  });
  const team = await createTeam(madang, puppets('one', 'two', 'both'));
  const depends_on = [await team.add('a', { owner: 'one' }), await team.add('b', { owner: 'two' })];
  await team.add('c', { owner: 'both', depends_on });
  await team.api('POST run', { worktree: true });

  const { run } = await team.ended();
  expect(turns.at(-1).prompt).toContain('resolve the conflict markers in: a.txt');
  expect(madang.git('show', `${run.branch}:a.txt`)).toBe('both\n');
});

test('Claude, Codex and Gemini share a board and write to each other, with no approval', async ({ world }) => {
  await world.withOtherAgents().start();
  await world.addRepository({ 'README.md': 'x\n' });
  const forGemini = world.script(
    callOf('gemini')('send_message', { to: 'webchat', body: 'From Gemini' }),
    finishOf('gemini'),
  );
  const forCodex = world.script(
    callOf('codex')('create_task', { title: 'Second', desc: forGemini, owner: 'gemini' }),
    finishOf('codex'),
  );
  const plan = world.script(callOf('claude')('create_task', { title: 'First', desc: forCodex, owner: 'codex' }));
  const team = await createTeam(world, [
    { id: 'claude', role: 'leader', agent: 'claude', task: `{{agent_id}} ${plan}` },
    { id: 'codex', agent: 'codex' },
    { id: 'gemini', agent: 'gemini' },
  ]);
  await team.api('POST run', { goal: 'Pass it on', worktree: true });

  expect(await team.ended()).toMatchObject({
    run: { status: 'complete' },
    tasks: [
      { status: 'done', result: 'codex' },
      { status: 'done', result: 'gemini' },
    ],
    messages: [{ from: 'gemini', content: 'From Gemini' }],
  });
  expect((await team.api('GET budget')).costs.agents.codex.tokens).toBeGreaterThan(0);
  const { client } = await world.chat('Hello');
  await client.next('done');
  expect(JSON.stringify(world.model.requests.at(-1).tools)).not.toContain('create_task');
});

test('after a kill, each CLI goes on in its own conversation, with a token that works', async ({ world }) => {
  await world.withOtherAgents().start();
  await world.addProject();
  const agents = Object.keys(TOOL_NAMES);
  const team = await createTeam(
    world,
    agents.map((agent) => ({ id: agent, agent })),
  );
  // The person holds a task, which keeps the goal open and the members idle.
  const gate = await team.add('gate');
  await team.api(`PATCH tasks/${gate}`, { status: 'in_progress' });
  for (const owner of agents)
    for (const depends_on of [[], [gate]])
      await team.add(owner, { owner, depends_on, desc: world.script(finishOf(owner)) });
  await team.api('POST run', {});
  const before = await team.until(
    ({ taskSummary, agents: members }) => taskSummary.done === 3 && members.every(({ status }) => status === 'idle'),
  );

  await world.restart('SIGKILL');
  await team.api(`PATCH tasks/${gate}`, { status: 'done' });
  expect(await team.ended()).toMatchObject({
    taskSummary: { done: 7 },
    agents: before.agents.map(({ sessionId }) => ({ sessionId })),
  });
});

test('an untrusted project takes no goal, and keeps nothing of it', async ({ madang }) => {
  const { id } = await madang.addProject();
  await madang.api('PATCH /api/ws/project', { id, trusted: false });
  const team = await createTeam(madang, [{ id: 'one' }]);
  await expect(team.api('POST run', { goal: 'Anything' })).rejects.toThrow('403');
  expect(await team.statuses()).toEqual({});
});
