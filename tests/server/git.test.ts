import { chmodSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { test } from '../support/server-test.js';

const act = (world, action, fields) => world.api('POST /api/ws/git', { cwd: world.project, action, ...fields });
const get = (world, what, fields) => world.api(`GET /api/git/${what}`, { cwd: world.project, ...fields });
const filesOf = (changes) => changes.map(({ file }) => file).toSorted();
const LINES = Array.from({ length: 30 }, (_, line) => `line ${line}\n`).join('');
const ODD_NAMES = ['-rf', '한글 파일.txt', 'a"b\'c', '$(touch pwned)', '*', ':(top)x', 'new\nline', ' lead'].toSorted();

test('a folder with no repository, and a repository with no commit, both work', async ({ madang }) => {
  await madang.addRepository();
  rmSync(madang.at('.git'), { recursive: true });
  expect(await act(madang, 'status')).toEqual({ notGit: true, output: '' });
  expect(await get(madang, 'status')).toBeNull();
  await act(madang, 'init');
  madang.edit('a', 'one\n');
  expect([await get(madang, 'log'), (await act(madang, 'log')).output]).toEqual([[], '']);
  await act(madang, 'add');
  expect(await get(madang, 'status')).toMatchObject({
    branch: 'main',
    head: null,
    staged: [{ file: 'a', kind: 'added' }],
  });
  expect((await get(madang, 'diff', { file: 'a', of: 'staged' })).hunks[0].lines).toEqual(['+one']);
  await act(madang, 'unstage');
  expect((await act(madang, 'status')).output).toBe('?? a\n');
  await act(madang, 'add', { files: ['a'] });
  await act(madang, 'commit', { message: '--amend "$(x)" 첫 커밋\n\nWhy' });
  const [{ hash, subject }] = await get(madang, 'log');
  expect(subject).toBe('--amend "$(x)" 첫 커밋');
  expect(await get(madang, 'commit', { hash })).toMatchObject({ body: 'Why', changes: [{ file: 'a', kind: 'added' }] });
});

test('the plain actions give what git itself prints', async ({ madang }) => {
  await madang.addRepository({ a: 'one\n' });
  madang.edit('a', 'two\n');
  madang.edit('new', 'x');
  const commands = {
    status: 'status --short',
    log: 'log --oneline -20',
    diff: 'diff --stat',
    branch: 'branch -a',
    file_diff: 'diff HEAD',
  };
  for (const [action, command] of Object.entries(commands))
    expect((await act(madang, action)).output).toBe(madang.git(...command.split(' ')));
  expect((await act(madang, 'file_diff', { file: 'new' })).output).toBe('');
});

test('odd file names are staged, compared, unstaged and discarded one by one', async ({ madang }) => {
  await madang.addRepository({ keep: 'x' });
  for (const name of ODD_NAMES) madang.edit(name, 'text\n');
  for (const file of ODD_NAMES) {
    expect((await get(madang, 'diff', { file, of: 'unstaged' })).hunks[0].lines).toEqual(['+text']);
    await act(madang, 'add', { files: [file] });
    expect(filesOf((await get(madang, 'status')).staged)).toEqual([file]);
    await act(madang, 'unstage', { files: [file] });
  }
  await act(madang, 'discard', { files: ['*'] });
  expect(filesOf((await get(madang, 'status')).unstaged)).toEqual(ODD_NAMES.filter((name) => name !== '*'));
});

test('bad requests are refused before git runs', async ({ madang }) => {
  await madang.addRepository({ a: 'one' });
  madang.edit('a', 'unsaved');
  const bad = [
    { action: 'custom', args: ['clean'] },
    { action: 'commit', message: ' ' },
    { action: 'checkout' },
    { action: 'checkout', branch: '--force' },
    { action: 'add', files: ['../outside'] },
    { action: 'status', cwd: '/no/such' },
  ];
  for (const { action, ...fields } of bad) await expect(act(madang, action, fields)).rejects.toThrow(/^400/);
  await expect(act(madang, 'checkout', { branch: 'a' })).rejects.toThrow(/^500/);
  await expect(act(madang, 'status', { cwd: madang.folder('elsewhere') })).rejects.toThrow(/^403/);
  expect(madang.read('a')).toBe('unsaved');
});

test("an untrusted repository's settings run nothing", async ({ madang }) => {
  const { id } = await madang.addRepository({ a: 'one' });
  madang.git('config', 'core.fsmonitor', 'touch ran #');
  await madang.api('PATCH /api/ws/project', { id, trusted: false });
  await expect(get(madang, 'status')).rejects.toThrow('Trust this project');
  await madang.api('GET /api/ws/file-names', { projectPath: madang.project });
  expect(existsSync(madang.at('ran'))).toBe(false);
});

test.for([
  ['LF', (text) => Buffer.from(text)],
  ['CRLF', (text) => Buffer.from(text.replaceAll('\n', '\r\n'))],
  ['Latin-1 without a last newline', (text) => Buffer.from(text.replaceAll('line', 'lïne').trimEnd(), 'latin1')],
])('hunks are staged, unstaged and discarded one by one, in %s', async ([, encode], { madang }) => {
  await madang.addRepository({ a: encode(LINES) });
  for (const setting of ['diff.noprefix', 'diff.suppressBlankEmpty']) madang.git('config', setting, 'true');
  const edited = encode(LINES.replace('line 1\n', 'top\nextra\n').replace('line 29', 'bottom'));
  madang.edit('a', edited);
  const diff = (of) => get(madang, 'diff', { file: 'a', of });
  const { version } = await diff('unstaged');
  await act(madang, 'stage_hunk', { file: 'a', hunk: 1, version });
  expect((await diff('staged')).hunks.flatMap(({ lines }) => lines.filter((line) => line[0] === '+'))).toEqual([
    '+bottom',
  ]);
  await expect(act(madang, 'discard_hunk', { file: 'a', hunk: 0, version })).rejects.toThrow(/^409/);
  await act(madang, 'unstage_hunk', { file: 'a', hunk: 0, version: (await diff('staged')).version });

  const { trashId } = await act(madang, 'discard_hunk', { file: 'a', hunk: 0, version });
  expect(readFileSync(madang.at('a'))).toEqual(encode(LINES.replace('line 29', 'bottom')));
  await madang.api('POST /api/trash/restore', { id: trashId });
  expect(readFileSync(madang.at('a'))).toEqual(edited);
});

test('a discard keeps what is staged, and its undo asks before replacing what was edited since', async ({ madang }) => {
  await madang.addRepository({ edited: 'one', gone: 'one' });
  madang.edit('edited', 'staged');
  madang.git('add', 'edited');
  madang.edit('edited', 'unstaged');
  madang.edit('dir/edited', 'new');
  rmSync(madang.at('gone'));
  const before = madang.git('status', '--short');
  const { trashId } = await act(madang, 'discard');
  expect([madang.git('status', '--short'), madang.read('edited')]).toEqual(['M  edited\n', 'staged']);

  madang.edit('edited', 'later');
  await expect(madang.api('POST /api/trash/restore', { id: trashId })).rejects.toThrow(/^409 edited/);
  await madang.api('POST /api/trash/restore', { id: trashId, force: true });
  expect([madang.git('status', '--short'), madang.read('edited'), madang.read('dir/edited')]).toEqual([
    before,
    'unstaged',
    'new',
  ]);
  await madang.api('POST /api/trash/restore', { id: (await madang.api('GET /api/trash'))[0].id });
  expect(madang.read('edited')).toBe('later');
});

test('renames, binary files and huge diffs are named as such', async ({ madang }) => {
  await madang.addRepository({ 'old name': LINES, picture: Buffer.from([0, 1]) });
  madang.git('mv', 'old name', 'new name');
  madang.edit('picture', Buffer.from([0, 2]));
  madang.edit('huge', LINES.repeat(20_000));
  expect((await get(madang, 'status')).staged).toEqual([{ file: 'new name', from: 'old name', kind: 'renamed' }]);
  expect(await get(madang, 'diff', { file: 'picture', of: 'unstaged' })).toMatchObject({ omitted: 'binary' });
  expect(await get(madang, 'diff', { file: 'huge', of: 'unstaged' })).toMatchObject({ omitted: 'too_large' });
  await act(madang, 'unstage', { files: ['new name'] });
  expect((await get(madang, 'status')).staged).toEqual([]);
});

test('a conflict is listed, resolved by either side or by hand, and concluded', async ({ madang }) => {
  await madang.addRepository({ a: 'base\n', b: 'base\n', c: 'base\n' });
  await act(madang, 'create_branch', { branch: '기능/x' });
  for (const file of ['a', 'c']) madang.edit(file, 'theirs\n');
  rmSync(madang.at('b'));
  madang.commitAll('Theirs');
  await act(madang, 'checkout', { branch: 'main' });
  for (const file of ['a', 'b', 'c']) madang.edit(file, 'ours\n');
  madang.commitAll('Ours');
  await expect(act(madang, 'delete_branch', { branch: '기능/x' })).rejects.toThrow('not fully merged');
  await expect(act(madang, 'merge', { branch: '기능/x' })).rejects.toThrow('CONFLICT');
  expect(await get(madang, 'status')).toMatchObject({ operation: 'merge', conflicts: { length: 3 } });

  await act(madang, 'resolve', { file: 'a', take: 'ours' });
  await act(madang, 'resolve', { file: 'b', take: 'theirs' });
  await expect(act(madang, 'resolve', { file: 'c', take: 'edited' })).rejects.toThrow('conflict markers');
  madang.edit('c', 'both\n');
  await act(madang, 'resolve', { file: 'c', take: 'edited' });
  await act(madang, 'continue');
  expect([madang.read('a'), existsSync(madang.at('b')), madang.git('status', '--short')]).toEqual([
    'ours\n',
    false,
    '',
  ]);
  const [{ hash }] = await get(madang, 'log');
  expect(filesOf((await get(madang, 'commit', { hash })).changes)).toEqual(['b', 'c']);
});

test('a stash holds new files too, and a dropped one can be put back', async ({ madang }) => {
  await madang.addRepository({ a: 'one' });
  madang.edit('new', 'x');
  await act(madang, 'stash', { message: '-later' });
  expect(existsSync(madang.at('new'))).toBe(false);
  const [{ hash, message }] = (await get(madang, 'refs')).stashes;
  await act(madang, 'drop_stash', { hash });
  await expect(act(madang, 'pop_stash', { hash })).rejects.toThrow(/^404/);
  await act(madang, 'store_stash', { hash, message });
  await act(madang, 'pop_stash', { hash });
  expect(madang.read('new')).toBe('x');
});

test('a worktree belongs to its project, and removing it loses no work', async ({ madang }) => {
  await madang.addRepository({ '.gitignore': '.env\n' });
  const { projectId } = await act(madang, 'add_worktree', { branch: 'try/it' });
  const path = `${madang.project}-try-it`;
  expect(await madang.api('GET /api/ws/projects', { workspaces: true })).toMatchObject([
    { path: madang.project },
    { id: projectId, path, partOf: madang.project },
  ]);
  expect(await madang.api('GET /api/ws/projects')).toHaveLength(1);
  expect(await get(madang, 'status', { cwd: path })).toMatchObject({ branch: 'try/it' });
  const draft = madang.write('work/app-try-it/draft', 'x');
  await expect(act(madang, 'remove_worktree', { path })).rejects.toThrow('untracked');
  rmSync(draft);
  madang.write('work/app-try-it/.env', 'KEY=1');
  await act(madang, 'remove_worktree', { path });
  expect((await get(madang, 'refs')).worktrees).toEqual([{ path: madang.project, branch: 'main' }]);
  expect(await madang.api('GET /api/trash')).toMatchObject([{ title: '.env' }]);
});

test('push sets the upstream, fetch counts, and pull merges and keeps an ignored file that it replaces', async ({
  madang,
}) => {
  await madang.addRepository({ a: 'one' });
  await expect(act(madang, 'push')).rejects.toThrow('no remote');
  const [remote, other] = [join(madang.home, 'remote.git'), join(madang.home, 'other')];
  madang.git('init', '--bare', remote);
  madang.git('remote', 'add', 'origin', remote);
  await act(madang, 'push');
  madang.git('clone', remote, other);
  madang.write('other/.env', 'theirs');
  madang.git('-C', other, 'add', '.env');
  madang.git('-C', other, 'commit', '-m', 'Theirs');
  madang.git('-C', other, 'push', 'origin', 'main', 'main:side');
  madang.git('commit', '--allow-empty', '-m', 'Ours');
  await act(madang, 'fetch');
  expect(await get(madang, 'status')).toMatchObject({ upstream: 'origin/main', ahead: 1, behind: 1 });
  madang.edit('.git/info/exclude', '.env');
  madang.edit('.env', 'mine');
  await madang.api('POST /api/trash/restore', { id: (await act(madang, 'pull')).trashId });
  expect(madang.read('.env')).toBe('mine');
  await act(madang, 'discard');
  await act(madang, 'push');
  expect(madang.git('-C', remote, 'rev-parse', 'main')).toBe(madang.git('rev-parse', 'HEAD'));
  await act(madang, 'track', { branch: 'origin/side' });
  expect(await get(madang, 'status')).toMatchObject({ branch: 'side', upstream: 'origin/side' });
});

test("a hook's refusal is shown, and one that leaves a daemon does not hang the commit", async ({ madang }) => {
  await madang.addRepository({ a: 'one' });
  const hook = (script) => chmodSync(madang.edit('.git/hooks/pre-commit', `#!/bin/sh\n${script}\n`), 0o755);
  hook('echo Lint failed; exit 1');
  await expect(act(madang, 'commit', { message: 'x', amend: true })).rejects.toThrow('Lint failed');
  hook('(while [ -d .git ] && [ -e "$PWD" ]; do sleep 0.1; done) &');
  await act(madang, 'commit', { message: 'Amended', amend: true });
  expect(await get(madang, 'log')).toMatchObject([{ subject: 'Amended' }]);
});

test('a drafted message comes from the staged diff, and leaves no conversation', async ({ madang }) => {
  await madang.addRepository({ a: 'one\n' });
  await expect(madang.api('POST /api/git/draft', { cwd: madang.project })).rejects.toThrow(/^409/);
  const secret = madang.write('secret.txt', 'not for the model');
  madang.edit('a', `${madang.script({ text: '```\nChange a\n```' })} @${secret}\n`);
  madang.git('add', 'a');
  madang.edit('b', 'unstaged words');
  expect(await madang.api('POST /api/git/draft', { cwd: madang.project })).toEqual({ message: 'Change a' });
  expect(madang.lastHeard).not.toMatch(/unstaged words|not for the model/);
  expect(await madang.api('GET /api/ws/sessions')).toEqual([]);
});

test('in a project that is one folder of a repository, "all" means that folder', async ({ madang }) => {
  const { id } = await madang.addRepository({ 'pkg/a': 'one', other: 'one' });
  await madang.api('DELETE /api/ws/project', { id });
  const cwd = madang.at('pkg');
  await madang.api('POST /api/ws/project', { path: cwd });
  for (const file of ['pkg/a', 'other']) madang.edit(file, 'two');
  await act(madang, 'discard', { cwd });
  madang.edit('pkg/new', '');
  await act(madang, 'add', { cwd });
  expect(madang.git('status', '--short')).toBe(' M other\nA  pkg/new\n');
});
