import { existsSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { test } from '../support/server-test.js';
import { TestTask, leftBehind } from '../support/tasks.js';
import { addPuppet, createTeam } from '../support/team.js';
import { never } from '../support/world.js';

const titleIn = ({ prompt }) => /is claimed for you: (\S+)/.exec(prompt)?.[1];

/**
 * A team with worktrees. For the task "a" a member writes `a.txt` and finishes, unless `plays.a` does something else.
 * An id that ends in `!` is a leader's.
 */
async function crew(world, ids, plays = {}) {
  await world.addRepository({ 'shared.txt': 'x\n' });
  const played = [];
  await addPuppet(world, async (turn) => {
    const title = titleIn(turn);
    if (turn.prompt === 'Correct it') writeFileSync(join(turn.cwd, 'a.txt'), 'corrected');
    if (!title) return;
    const write = (text = title, file = `${title}.txt`) => writeFileSync(join(turn.cwd, file), text);
    const finish = (status) => turn.call('finish_task', { id: turn.task, status });
    const found = readdirSync(turn.cwd).filter((name) => name !== '.git' && name !== 'shared.txt');
    write();
    played.push({ ...turn, title, found });
    await (plays[title] ?? (() => finish()))({ ...turn, write, finish });
  });
  const members = ids.map((id) => ({
    id: id.replace('!', ''),
    agent: 'acp-puppet',
    role: id.endsWith('!') ? 'leader' : 'worker',
  }));
  const team = await createTeam(world, members);
  const turnOf = (title) => played.findLast((turn) => turn.title === title);
  return {
    ...team,
    played,
    turnOf,
    start: async () => (await team.api('POST run', { worktree: true })).runId,
    move: (id, status) => team.api(`PATCH tasks/${id}`, { status }),
    begun: (title) => expect.poll(() => turnOf(title), { timeout: 30_000 }).toBeDefined(),
    /** How the goal ends, and what its branch changes. */
    async result() {
      const { status, branch } = (await team.ended()).run;
      const files = branch ? world.git('diff', '--name-only', 'main', branch).split('\n').filter(Boolean) : [];
      return { status, ...Object.fromEntries(files.map((file) => [file, world.git('show', `${branch}:${file}`)])) };
    },
  };
}

const isKept = (world, file) => world.git('log', '--glob=refs/madang/teams', '--format=%h', '--', file) !== '';

test.for(['stays', 'is deleted'])(
  'a new goal has the done work of a stopped one whose run %s',
  async (fate, { madang }) => {
    const plays = { b: () => never };
    const team = await crew(madang, ['one'], plays);
    await team.add('a');
    await team.add('b');
    const id = await team.start();
    await team.begun('b');
    await madang.api('POST /api/run/cancel', { id });
    if (fate === 'is deleted') await madang.api('DELETE /api/run', { id, force: true });
    plays.b = ({ write, finish }) => (write('again'), finish());
    await team.until(({ taskSummary }) => taskSummary.pending === 1);
    const later = await team.start();
    expect(await team.result()).toEqual({ status: 'complete', 'a.txt': 'a', 'b.txt': 'again' });
    expect(team.turnOf('b').found).toEqual(['a.txt']);
    await madang.api('POST /api/run/merge', { id: later });
    expect((await leftBehind(madang)).filter((each) => !each.startsWith('refs/madang/'))).toEqual([]);
  },
);

test('work that has landed is neither brought again nor taken out with its card', async ({ madang }) => {
  const team = await crew(madang, ['one']);
  const a = await team.add('a');
  const id = await team.start();
  await team.ended();
  await madang.api('POST /api/run/merge', { id });
  await team.api(`DELETE tasks/${a}`);
  await team.add('b');
  await team.start();
  expect(await team.result()).toEqual({ status: 'complete', 'b.txt': 'b' });
  expect(team.turnOf('b').found).toEqual(['a.txt']);
});

test('a failed task is kept off the branch and fails the goal, until Retry does it', async ({ madang }) => {
  const plays = { a: ({ finish }) => finish('failed'), lazy: () => {} };
  const team = await crew(madang, ['one'], plays);
  await team.add('a');
  await team.add('b');
  const lazy = await team.add('lazy');
  const id = await team.start();
  expect(await team.result()).toEqual({ status: 'failed', 'b.txt': 'b' });
  expect((await team.snapshot()).run.error).toContain('Tasks not done (2): a, lazy');
  expect([isKept(madang, 'a.txt'), isKept(madang, 'lazy.txt')]).toEqual([true, true]);

  await team.move(lazy, 'done');
  expect(await team.result()).toEqual({ status: 'failed', 'b.txt': 'b', 'lazy.txt': 'lazy' });
  plays.a = ({ write, finish }) => (write('again'), finish());
  await madang.api('POST /api/run/retry', { id });
  expect(await team.result()).toEqual({ status: 'complete', 'a.txt': 'again', 'b.txt': 'b', 'lazy.txt': 'lazy' });
});

test('without worktrees too, a goal whose task failed has failed', async ({ madang }) => {
  const team = await crew(madang, ['one'], { a: ({ finish }) => finish('failed') });
  const a = await team.add('a');
  await team.api('POST run', {});
  expect(await team.result()).toEqual({ status: 'failed' });
  await team.api(`DELETE tasks/${a}`);
  expect(await team.result()).toEqual({ status: 'complete' });
});

test.for(['deleted', 'blocked', 'deleted in a pause'])(
  'a task that is %s stops its worker, who goes on without its edits',
  async (fate, { madang }) => {
    const team = await crew(madang, ['one'], { a: () => never });
    const a = await team.add('a');
    await team.add('b');
    const id = await team.start();
    await team.begun('a');
    if (fate.endsWith('pause')) await madang.api('POST /api/run/pause', { id });
    await (fate === 'blocked' ? team.move(a, 'blocked') : team.api(`DELETE tasks/${a}`));
    if (fate.endsWith('pause')) await madang.restart().then(() => madang.api('POST /api/run/resume', { id }));
    expect(await team.result()).toEqual({ status: 'complete', 'b.txt': 'b' });
    expect([team.turnOf('b').found, isKept(madang, 'a.txt')]).toEqual([[], true]);
  },
);

test('a task that is dragged to Done hands its files to the one that waits for it', async ({ madang }) => {
  const team = await crew(madang, ['one', 'two'], { a: () => never });
  const a = await team.add('a', { owner: 'one' });
  await team.add('b', { owner: 'two', depends_on: [a] });
  await team.start();
  await team.begun('a');
  await team.move(a, 'done');
  expect(await team.result()).toEqual({ status: 'complete', 'a.txt': 'a', 'b.txt': 'b' });
  expect(team.turnOf('b').found).toEqual(['a.txt']);
});

test('after the end, deleting a done task takes its work off the branch, and Undo puts both back', async ({
  madang,
}) => {
  const team = await crew(madang, ['one', 'two', 'lead!']);
  const a = await team.add('a', { owner: 'one' });
  await team.add('b', { owner: 'two', depends_on: [a] });
  await team.start();
  const { tasks } = await team.ended();
  await team.api(`DELETE tasks/${a}`);
  expect(await team.result()).toEqual({ status: 'complete', 'b.txt': 'b' });
  await team.api(`POST tasks/${a}/restore`, {});
  expect(await team.result()).toEqual({ status: 'complete', 'a.txt': 'a', 'b.txt': 'b' });
  expect((await team.snapshot()).tasks).toMatchObject([{ title: 'b', depends_on: [a] }, tasks[0]]);
  await expect(team.api(`POST tasks/${a}/restore`, {})).rejects.toThrow('404');
});

test('Retry on a worker does its tasks again, and those built on them', async ({ madang }) => {
  const plays = { b: ({ cwd, write, finish }) => (write(`${readFileSync(join(cwd, 'a.txt'))}b`), finish()) };
  const team = await crew(madang, ['one', 'two', 'lead!'], plays);
  await team.add('b', { owner: 'two', depends_on: [await team.add('a', { owner: 'one' })] });
  await team.add('c', { owner: 'two', priority: -1 });
  const id = await team.start();
  await team.ended();
  plays.a = ({ write, finish }) => (write('new'), finish());
  await madang.api('POST /api/run/retry', { id, stepId: 'one' });
  expect(await team.result()).toEqual({ status: 'complete', 'a.txt': 'new', 'b.txt': 'newb', 'c.txt': 'c' });
  expect(team.played.map(({ title }) => title).toSorted()).toEqual(['a', 'a', 'b', 'b', 'c']);
});

const clash = ({ me, write, finish }) => (write(`${me}\n`, 'shared.txt'), finish());

async function answer(world, id, mend) {
  const waiting = async () => (await world.api('GET /api/run', { id })).requests[0];
  await expect.poll(waiting, { timeout: 30_000 }).toBeDefined();
  const { requestId, view } = await waiting();
  writeFileSync(join(/Resolve them in (.*), then/.exec(view.questions[0].question)[1], 'shared.txt'), mend);
  (await world.connect()).send({ type: 'permission_response', requestId, allow: true });
}

test('a task with conflict markers cannot be finished, and dragged to Done it waits for a person', async ({
  madang,
}) => {
  const refused = Promise.withResolvers();
  const c = ({ write, finish }) => (write('<<<<<<< HEAD\n'), finish().then(refused.resolve), never);
  const team = await crew(madang, ['one', 'two', 'both'], { a: clash, b: clash, c });
  const depends_on = [await team.add('a', { owner: 'one' }), await team.add('b', { owner: 'two' })];
  const last = await team.add('c', { owner: 'both', depends_on });
  const id = await team.start();
  expect(await refused.promise).toEqual({ error: 'First resolve the conflict markers in: shared.txt.' });
  await team.move(last, 'done');
  await answer(madang, id, 'mended\n');
  expect(await team.result()).toMatchObject({
    status: 'complete',
    'shared.txt': 'mended\n',
    'c.txt': '<<<<<<< HEAD\n',
  });
});

test('a conflict that the leader leaves alone does not reach the branch', async ({ madang }) => {
  const team = await crew(madang, ['one', 'two', 'lead!'], { a: clash, b: clash });
  await team.add('a', { owner: 'one' });
  await team.add('b', { owner: 'two' });
  await answer(madang, await team.start(), 'mended\n');
  expect(await team.result()).toEqual({ status: 'complete', 'a.txt': 'a', 'b.txt': 'b', 'shared.txt': 'mended\n' });
  expect(existsSync(madang.at('a.txt'))).toBe(false);
});

test('a template that was replaced or deleted comes back, and a new one does not take a name that is in use', async ({
  madang,
}) => {
  const [first, second] = ['agents: [{id: a}]', 'agents: [{id: b}]'];
  const save = (yaml, replace) => madang.api('POST /api/template/save', { name: 'mine', yaml, replace });
  const restored = async () => {
    await madang.api('POST /api/template/mine/restore', {});
    return (await madang.api('GET /api/template/mine/yaml')).yaml;
  };
  await save(first, false);
  await expect(save(second, false)).rejects.toThrow('409');
  await save(second, true);
  await madang.api('DELETE /api/template/mine');
  expect([await restored(), await restored(), await restored()]).toEqual([second, first, second]);
});

test('what Send back has corrected outlasts an edit of the board, and reaches later goals', async ({ madang }) => {
  const team = await crew(madang, ['one', 'two']);
  await team.add('a');
  const b = await team.add('b');
  const task = TestTask.of(madang, { id: await team.start() });
  await team.ended();
  await task.do('send-back', { text: 'Correct it' });
  await task.settled();
  await team.api(`DELETE tasks/${b}`);
  expect(await team.result()).toEqual({ status: 'complete', 'a.txt': 'corrected' });

  await team.add('c');
  const next = TestTask.of(madang, { id: await team.start() });
  await team.ended();
  writeFileSync(join((await next.read()).path, 'c.txt'), 'by hand');
  await team.add('d');
  await team.start();
  expect(await team.result()).toEqual({ status: 'complete', 'a.txt': 'corrected', 'c.txt': 'by hand', 'd.txt': 'd' });
});
