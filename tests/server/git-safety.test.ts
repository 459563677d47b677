import { chmodSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { test } from '../support/server-test.js';

const act = (world, action, fields) => world.api('POST /api/ws/git', { cwd: world.project, action, ...fields });
const get = (world, what, fields) => world.api(`GET /api/git/${what}`, { cwd: world.project, ...fields });
const hook = (world, name, script) => chmodSync(world.edit(`.git/hooks/${name}`, `#!/bin/sh\n${script}\n`), 0o755);
const configure = (world, settings) => Object.entries(settings).map((setting) => world.git('config', ...setting));
const LINES = Array.from({ length: 30 }, (_, line) => `line ${line}\n`).join('');

/** Commits these files, ignored or not, to a new branch, and comes back to main. */
function branchWith(world, branch, files) {
  world.git('switch', '--create', branch);
  for (const [file, text] of Object.entries(files)) world.edit(file, text);
  world.git('add', '--force', ...Object.keys(files));
  world.git('commit', '--message', branch);
  world.git('switch', 'main');
}

function addRemote(world) {
  const remote = join(world.home, 'remote.git');
  world.git('init', '--bare', remote);
  world.git('remote', 'add', 'origin', remote);
  world.git('push', '--set-upstream', 'origin', 'main');
  return remote;
}

test("the user's settings change nothing that is reported, and hooks still see them", async ({ madang }) => {
  await madang.addRepository({ a: LINES, moved: LINES.toUpperCase() });
  const first = madang.git('rev-parse', 'HEAD').trim();
  madang.git('commit', '--allow-empty', '--message', '둘째');
  madang.git('mv', 'moved', 'there');
  madang.edit('a', LINES.replace('line 1\n', 'top\n').replace('line 20', 'bottom'));
  madang.edit('new', 'x');
  const everything = () =>
    Promise.all([
      ...['status', 'log', 'diff', 'branch', 'file_diff'].map((action) => act(madang, action)),
      ...['status', 'log', 'refs'].map((what) => get(madang, what)),
      get(madang, 'commit', { hash: first }),
      get(madang, 'diff', { file: 'a', of: 'unstaged' }),
    ]);
  const plain = await everything();
  configure(madang, {
    'color.branch': 'always',
    'color.diff': 'always',
    'color.status': 'always',
    'commit.cleanup': 'strip',
    'diff.context': '0',
    'diff.external': 'false',
    'diff.interHunkContext': '50',
    'diff.noprefix': 'true',
    'diff.orderFile': 'no-such-file',
    'diff.renames': 'false',
    'i18n.commitEncoding': 'ISO-8859-1',
    'i18n.logOutputEncoding': 'EUC-KR',
    'log.decorate': 'full',
    'log.excludeDecoration': 'refs/heads/*',
    'log.showRoot': 'false',
    'status.branch': 'true',
    'status.showUntrackedFiles': 'no',
  });
  expect(await everything()).toEqual(plain);

  hook(madang, 'pre-commit', 'git config status.showUntrackedFiles > .git/seen');
  await act(madang, 'commit', { message: '#12 고침' });
  expect([(await get(madang, 'log'))[0].subject, madang.read('.git/seen')]).toEqual(['#12 고침', 'no\n']);
});

test('a submodule that the settings hide is listed and committed', async ({ madang }) => {
  await madang.addRepository({ a: 'one' });
  const commitInside = () => madang.git('-C', 'sub', 'commit', '--allow-empty', '--message', 'Inside');
  madang.git('init', 'sub');
  commitInside();
  madang.commitAll('Sub');
  commitInside();
  configure(madang, { 'diff.ignoreSubmodules': 'all' });
  expect((await get(madang, 'status')).unstaged).toEqual([{ file: 'sub', kind: 'modified' }]);
  await act(madang, 'commit', { message: 'Move on', all: true });
  expect(madang.git('rev-parse', 'HEAD:sub')).toBe(madang.git('-C', 'sub', 'rev-parse', 'HEAD'));
});

test("a branch's name never means a tag, a file or a remote's branch", async ({ madang }) => {
  await madang.addRepository({ side: 'a file' });
  addRemote(madang);
  branchWith(madang, 'far', { far: '' });
  madang.git('push', 'origin', 'far', 'far:only-there');
  madang.git('branch', '--delete', '--force', 'far');
  branchWith(madang, 'side', { near: '' });
  branchWith(madang, 'origin/far', { namesake: '' });
  for (const tag of ['side', 'only-there', 'stash']) madang.git('tag', tag);
  const has = (...files) => files.map((file) => existsSync(madang.at(file)));

  await act(madang, 'checkout', { branch: 'side' });
  expect([(await get(madang, 'status')).branch, ...has('near')]).toEqual(['side', true]);
  for (const [action, branch, upstream] of [
    ['track', 'origin/far', 'far'],
    ['checkout', 'only-there', 'only-there'],
  ]) {
    await act(madang, action, { branch });
    expect(madang.git('rev-parse', '--symbolic-full-name', '@{upstream}')).toBe(`refs/remotes/origin/${upstream}\n`);
  }
  await act(madang, 'checkout', { branch: 'main' });
  configure(madang, { 'branch.main.mergeOptions': '--squash' });
  await act(madang, 'merge', { branch: 'side' });
  await act(madang, 'merge', { branch: 'origin/far', remote: true });
  expect([...has('near', 'far', 'namesake'), madang.git('status', '--short')]).toEqual([true, true, false, '']);
  await act(madang, 'merge', { branch: 'origin/far' });
  expect(has('namesake')).toEqual([true]);

  madang.edit('side', 'edited');
  await act(madang, 'stash');
  await act(madang, 'pop_stash', (await get(madang, 'refs')).stashes[0]);
  expect([madang.read('side'), (await get(madang, 'refs')).stashes]).toEqual(['edited', []]);
});

test('a merge keeps each ignored file or folder that it replaces, also when it stops', async ({ madang }) => {
  await madang.addRepository({ '.gitignore': '.env\nnotes\nout\n', a: 'base\n' });
  branchWith(madang, 'side', { '.env': 'theirs', notes: 'theirs', 'out/x': 'theirs', a: 'theirs\n' });
  const mine = ['.env', 'notes/today', 'out'];
  const readMine = () => mine.map((file) => madang.read(file));
  for (const file of mine) madang.edit(file, file);
  await expect(act(madang, 'checkout', { branch: 'side' })).rejects.toThrow('overwritten');
  await expect(act(madang, 'merge', { branch: 'side' })).rejects.toThrow('overwritten');
  expect([readMine(), await madang.api('GET /api/trash')]).toEqual([mine, []]);

  madang.git('commit', '--allow-empty', '--message', 'Apart');
  hook(madang, 'commit-msg', 'echo No ticket; exit 1');
  await expect(act(madang, 'merge', { branch: 'side' })).rejects.toThrow(/taken back.*No ticket/s);
  expect([readMine(), await get(madang, 'status')]).toMatchObject([mine, { operation: null, staged: [] }]);
  rmSync(madang.at('.git/hooks/commit-msg'));

  const { trashId } = await act(madang, 'merge', { branch: 'side' });
  madang.git('reset', '--hard', 'HEAD^');
  await madang.api('POST /api/trash/restore', { id: trashId, force: true });
  expect(readMine()).toEqual(mine);

  madang.edit('a', 'ours\n');
  madang.commitAll('Ours');
  await expect(act(madang, 'merge', { branch: 'side' })).rejects.toThrow(/\.env.*in the trash.*CONFLICT/s);
  await madang.api('POST /api/trash/restore', { id: (await madang.api('GET /api/trash'))[0].id });
  expect(readMine()).toEqual(mine);
});

test('a stash, a rebasing pull and a discard keep what is in their way', async ({ madang }) => {
  await madang.addRepository({ '.gitignore': '.env\n', 'd/x': '1' });
  addRemote(madang);
  branchWith(madang, 'ahead', { far: '' });
  madang.git('push', 'origin', 'ahead:main');
  const expectKept = async (file, work) => {
    madang.edit(file, 'mine');
    await madang.api('POST /api/trash/restore', { id: (await work()).trashId });
    expect(madang.read(file)).toBe('mine');
  };

  madang.edit('.env', 'stashed');
  madang.git('add', '--force', '.env');
  await act(madang, 'stash');
  const [stash] = (await get(madang, 'refs')).stashes;
  await expectKept('.env', () => act(madang, 'pop_stash', stash));

  madang.git('commit', '--message', 'By mistake');
  madang.git('rm', '--force', '.env');
  madang.git('commit', '--message', 'Taken out');
  configure(madang, { 'pull.rebase': 'true' });
  await expectKept('.env', () => act(madang, 'pull'));

  rmSync(madang.at('d'), { recursive: true });
  await expectKept('d', () => act(madang, 'discard', { files: ['d/x'] }));
});

test('edits that an autostash brings back with conflicts are not a success', async ({ madang }) => {
  await madang.addRepository({ a: 'base\n' });
  branchWith(madang, 'side', { a: 'theirs\n' });
  configure(madang, { 'merge.autoStash': 'true' });
  madang.edit('a', 'mine\n');
  await expect(act(madang, 'merge', { branch: 'side' })).rejects.toThrow('uncommitted edits conflict');
});

test('committing all again after a hook refused takes the mended file', async ({ madang }) => {
  await madang.addRepository();
  hook(madang, 'pre-commit', '! grep broken a');
  madang.edit('a', 'broken');
  await expect(act(madang, 'commit', { message: 'Add', all: true })).rejects.toThrow('broken');
  expect(madang.git('status', '--short')).toBe('?? a\n');
  madang.edit('a', 'mended');
  await act(madang, 'commit', { message: 'Add', all: true });
  expect(madang.git('show', 'HEAD:a')).toBe('mended');
});

test('commits on no branch are left behind only on request', async ({ madang }) => {
  await madang.addRepository({ a: 'one' });
  madang.git('switch', '--detach');
  await act(madang, 'checkout', { branch: 'main' });
  madang.git('switch', '--detach');
  madang.git('commit', '--allow-empty', '--message', 'Loose');
  await expect(act(madang, 'checkout', { branch: 'main' })).rejects.toThrow(/^409.*on no branch/);
  await act(madang, 'checkout', { branch: 'main', leaveCommits: true });
  expect(await get(madang, 'status')).toMatchObject({ branch: 'main' });
});

test("a stash in one folder of a repository holds nothing of the others'", async ({ madang }) => {
  const { id } = await madang.addRepository({ 'pkg/a': 'one', 'pkg/gone': 'x', staged: 'one', edited: 'one' });
  await madang.api('DELETE /api/ws/project', { id });
  const cwd = madang.at('pkg');
  await madang.api('POST /api/ws/project', { path: cwd });
  for (const file of ['pkg/a', 'pkg/new', 'staged', 'edited', 'new']) madang.edit(file, 'two');
  madang.git('add', 'staged', 'pkg/a');
  madang.git('rm', 'pkg/gone');
  await act(madang, 'stash', { cwd });
  expect(madang.git('status', '--short')).toBe(' M edited\nM  staged\n?? new\n');
  expect(madang.git('stash', 'show', '--include-untracked', '--name-only')).toBe('pkg/a\npkg/gone\npkg/new\n');
  await act(madang, 'pop_stash', { cwd, ...(await get(madang, 'refs', { cwd })).stashes[0] });
  expect(madang.read('pkg/a') + madang.read('pkg/new')).toBe('twotwo');
});

test('a push takes one branch and advises when it is rejected, and a fetch deletes no tag', async ({ madang }) => {
  await madang.addRepository({ a: 'one' });
  const remote = addRemote(madang);
  configure(madang, { 'push.default': 'matching', 'fetch.pruneTags': 'true' });
  madang.git('tag', 'mine');
  branchWith(madang, 'side', { far: '' });
  madang.git('push', 'origin', 'side:main', 'main:side');
  madang.git('commit', '--allow-empty', '--message', 'Ours');
  await expect(act(madang, 'push')).rejects.toThrow('Pull them, then push again');
  await act(madang, 'fetch');
  await act(madang, 'pull');
  await act(madang, 'push');
  expect([madang.git('tag'), madang.git('-C', remote, 'log', '--format=%s', 'side')]).toEqual(['mine\n', 'First\n']);
});

test.for([
  ['line ends that git normalises', 'text=auto', (text) => text.replaceAll('\n', '\r\n')],
  ['lines that a filter strips', 'filter=strip', (text) => text.replace('line 15', 'local secret\nline 15')],
])('discarding one part keeps %s', async ([, attribute, onDisk], { madang }) => {
  await madang.addRepository({ '.gitattributes': `a ${attribute}\n`, a: LINES });
  configure(madang, { 'filter.strip.clean': 'sed /^local/d' });
  madang.edit('a', onDisk(LINES.replace('line 1\n', 'top\n').replace('line 29', 'bottom')));
  const { version } = await get(madang, 'diff', { file: 'a', of: 'unstaged' });
  await act(madang, 'discard_hunk', { file: 'a', hunk: 0, version });
  expect(madang.read('a')).toBe(onDisk(LINES.replace('line 29', 'bottom')));
});
