import { existsSync, globSync, readFileSync, readdirSync, readlinkSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect } from 'vitest';
import { allow, listOf, revert, turn } from '../support/checkpoints.js';
import { test } from '../support/server-test.js';
import { bash } from '../support/world.js';

const LINES = Array.from({ length: 20 }, (_, line) => `line ${line}\n`).join('');

/** Waits until no snapshot is open, which a person is never quick enough to notice. */
async function settled(world) {
  using db = new DatabaseSync(join(world.home, '.madang/madang.db'), { readOnly: true });
  await expect.poll(() => db.prepare('SELECT id FROM checkpoints WHERE start IS NOT NULL').all()).toEqual([]);
}

function everythingIn(folder) {
  const files = globSync('**/*', { cwd: folder }).filter((file) => statSync(join(folder, file)).isFile());
  return Object.fromEntries(files.map((file) => [file, readFileSync(join(folder, file), 'base64')]));
}

test("a turn shows only its own changes, and reverts without touching .git or the user's edits", async ({ madang }) => {
  await madang.addRepository({ 'a.txt': LINES, 'gone.sh': 'x\n', staged: 'one', '한 글': 'one\n' });
  madang.edit('staged', 'stashed');
  madang.git('stash');
  madang.edit('staged', 'two');
  madang.git('add', 'staged');
  madang.edit('a.txt', `mine\n${LINES}`);
  const dotGit = everythingIn(madang.at('.git'));

  const checkpoint = await turn(
    madang,
    `sed -i 's/line 9/agent/' a.txt; rm gone.sh; chmod +x '한 글'; mkdir -p new/dir; printf '\\0' > new/dir/bin; ln -s a.txt link`,
  );
  expect(checkpoint.changes).toEqual([
    { file: 'a.txt', kind: 'modified', added: 1, removed: 1 },
    { file: 'gone.sh', kind: 'deleted', added: 0, removed: 1 },
    { file: 'link', kind: 'added', added: 1, removed: 0 },
    { file: 'new/dir/bin', kind: 'added', added: 0, removed: 0 },
    { file: '한 글', kind: 'modified', added: 0, removed: 0 },
  ]);
  const { hunks } = await madang.api('GET /api/checkpoint/diff', { id: checkpoint.id, file: 'gone.sh' });
  expect(hunks[0].lines).toEqual(['-x']);
  await madang.restart();
  expect((await madang.api('GET /api/ws/session', checkpoint)).at(-1).id).toBe(checkpoint.messageId);

  const editedSince = `${madang.read('a.txt')}later\n`;
  madang.edit('a.txt', editedSince);
  await revert(madang, checkpoint);
  expect(madang.read('a.txt')).toBe(`mine\n${LINES}later\n`);
  expect(readdirSync(madang.project).toSorted()).toEqual(['.git', 'a.txt', 'gone.sh', 'staged', '한 글']);
  expect(statSync(madang.at('한 글')).mode & 0o111).toBe(0);
  expect(everythingIn(madang.at('.git'))).toEqual(dotGit);
  expect(await listOf(madang, checkpoint.sessionId)).toMatchObject([{ reverted: true }]);

  madang.edit('a.txt', `${madang.read('a.txt')}last\n`);
  await revert(madang, checkpoint, { undo: true });
  expect([madang.read('a.txt'), readlinkSync(madang.at('link'))]).toEqual([`${editedSince}last\n`, 'a.txt']);
  expect(await listOf(madang, checkpoint.sessionId)).toMatchObject([{ reverted: false }]);
});

test('edits that overlap stop the revert, unless only the other files are asked for', async ({ madang }) => {
  await madang.addRepository();
  madang.edit('a', 'one\n');
  const checkpoint = await turn(madang, 'echo agent > a; echo agent > b; echo agent > c');
  madang.edit('a', 'mine\n');
  madang.edit('b', 'agent\nmine\n');
  await expect(revert(madang, checkpoint)).rejects.toThrow(/^409.*a, b/);
  expect(existsSync(madang.at('c'))).toBe(true);
  expect(await revert(madang, checkpoint, { partly: true })).toMatchObject({ skipped: ['a', 'b'] });
  expect([madang.read('a'), madang.read('b'), existsSync(madang.at('c'))]).toEqual(['mine\n', 'agent\nmine\n', false]);
});

test('a file that the turn only stopped ignoring is not taken for its work', async ({ madang }) => {
  await madang.addRepository({ '.gitignore': '.env\ndata/\n', '.env': 'KEY=1', 'data/x': '1', plain: '1' });
  const checkpoint = await turn(madang, 'echo other > .gitignore');
  expect(checkpoint.changes).toMatchObject([{ file: '.gitignore' }]);
});

test('a revert keeps CRLF where git normalises it, and works after a commit and a gc', async ({ madang }) => {
  const original = LINES.replaceAll('\n', '\r\n');
  await madang.addRepository({ '.gitattributes': '* text=auto\n', a: original });
  const checkpoint = await turn(madang, `sed -i 's/line 9/agent/' a; git commit -qa --amend -m Rewritten`);
  madang.git('reflog', 'expire', '--expire=now', '--all');
  madang.git('gc', '--prune=now');
  await revert(madang, checkpoint);
  expect(madang.read('a')).toBe(original);
});

test('a turn cut short by kill -9 can be reverted, and not while it runs', async ({ madang }) => {
  await madang.addRepository({ a: 'one\n' });
  const earlier = await turn(madang, 'touch b');
  const { client, sessionId } = await madang.chat(madang.script(bash('echo two > a; tail -f /dev/null')));
  await allow(client);
  await expect.poll(() => madang.read('a')).toBe('two\n');
  await expect(revert(madang, earlier)).rejects.toThrow('An agent is changing');
  await madang.restart('SIGKILL');
  await expect.poll(() => listOf(madang, sessionId)).toHaveLength(1);
  await revert(madang, (await listOf(madang, sessionId))[0]);
  expect(madang.read('a')).toBe('one\n');
});

test("the user's own switch for hooks does not turn checkpoints off", async ({ madang }) => {
  madang.write('.claude/settings.json', '{"disableAllHooks": true}');
  await madang.addRepository({ a: 'one\n' });
  expect((await turn(madang, 'echo two > a')).changes).toMatchObject([{ file: 'a' }]);
});

test('what a person changes while the turn waits or writes is not its work, even in the same file', async ({
  madang,
}) => {
  await madang.addRepository({ a: LINES });
  const gate = Promise.withResolvers();
  const steps = [
    bash("sed -i 's/line 5$/five/' a"),
    bash("sed -i 's/line 15/fifteen/' a; touch made"),
    bash('echo x > made'),
    { text: ['So ', gate.promise] },
  ];
  const { client, sessionId } = await madang.chat(madang.script(...steps));
  for (const step of [0, 1, 2]) {
    const { requestId } = await client.next('permission_request');
    await settled(madang);
    madang.edit('a', `${madang.read('a')}mine ${step}\n`);
    client.send({ type: 'permission_response', requestId, allow: true });
  }
  await client.next('text');
  await settled(madang);
  madang.edit('notes', 'mine');
  gate.resolve();
  await expect.poll(() => listOf(madang, sessionId)).toHaveLength(1);
  const [checkpoint] = await listOf(madang, sessionId);
  expect(checkpoint.changes).toEqual([
    { file: 'a', kind: 'modified', added: 2, removed: 2 },
    { file: 'made', kind: 'added', added: 1, removed: 0 },
  ]);
  await revert(madang, checkpoint);
  expect([madang.read('a'), madang.read('notes')]).toEqual([`${LINES}mine 0\nmine 1\nmine 2\n`, 'mine']);
});

test('a folder that became a file, and a file that became a folder, go back and forth', async ({ madang }) => {
  await madang.addRepository({ 'd/x': '1', f: '2' });
  const checkpoint = await turn(madang, 'rm -r d f; printf 3 > d; mkdir f; printf 4 > f/y');
  await revert(madang, checkpoint);
  expect(madang.git('status', '--short')).toBe('');
  await revert(madang, checkpoint, { undo: true });
  expect(madang.read('d') + madang.read('f/y')).toBe('34');
});
