import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { tell } from '../support/assistant.js';
import { sharedFolder } from '../support/folders.js';
import { test } from '../support/server-test.js';
import { never, use } from '../support/world.js';

const LINES = 'one\ntwo\nthree\nfour\nfive\n';

async function finished(person, id) {
  await expect.poll(() => person.api('GET /api/activity')).toEqual([]);
  return person.api('GET /api/variation', { id });
}

test('files keep their bytes and names, every change is a version, and any can be restored', async ({ world }) => {
  world.write('.gitconfig', '[core]\nautocrlf = true\n[commit]\ngpgSign = true\n');
  const odd = { '견적 "1".txt': '\uFEFFa\r\nb\r\n', '-rf/:(glob)*.md': '', 'a/b/c.txt': 'c' };
  const { id, buyer, put, read } = await sharedFolder(world, odd);
  expect(await read()).toEqual(odd);
  for (const file of [
    '../x',
    'a/../../x',
    '.git/config',
    'a/.claude/settings.json',
    'a\\b',
    'a\nb',
    'x/HEAD',
    'a//b',
    'x'.repeat(256),
  ])
    await expect(put(file, 'x'), file).rejects.toThrow('400');
  for (const file of ['a/b', 'a/b/c.txt/d', 'A/B/C.TXT']) await expect(put(file, 'x'), file).rejects.toThrow('409');
  await expect(put('견적 "1".txt'.normalize('NFD'), 'x', false)).rejects.toThrow('409');

  await Promise.all([1, 2, 3].map((number) => put(`${number}.txt`, 'n')));
  const { before } = await put('a/b/c.txt', 'changed');
  await buyer.api('POST /api/folder/move', { id, file: 'a', to: 'z' });
  await buyer.api('POST /api/folder/move', { id, file: '-rf' });
  await world.restart('SIGKILL');
  const history = await buyer.api('GET /api/folder/history', { id });
  expect(history.slice(0, 3)).toMatchObject([
    { action: 'delete', subject: '-rf', person: buyer.id },
    { action: 'move', subject: 'a → z' },
    { action: 'upload' },
  ]);
  expect(await buyer.api('GET /api/folder/history', { id, file: '-rf/:(glob)*.md' })).toHaveLength(2);
  expect(await buyer.api('GET /api/folder/changes', { id, at: history[2].hash })).toEqual([
    { file: 'a/b/c.txt', kind: 'modified' },
  ]);
  expect(
    (await buyer.api('GET /api/folder/diff', { id, at: history[2].hash, file: 'a/b/c.txt' })).hunks[0].lines,
  ).toEqual(['-c', '+changed']);

  expect(await buyer.api('GET /api/folder/history', { id, file: 'z/b/c.txt' })).toHaveLength(3);
  await buyer.api('POST /api/folder/restore', { id, at: before, file: '-rf' });
  expect(Object.keys(await read())).toEqual([
    '-rf/:(glob)*.md',
    '1.txt',
    '2.txt',
    '3.txt',
    'z/b/c.txt',
    '견적 "1".txt',
  ]);
  await buyer.api('POST /api/folder/restore', { id, at: before });
  expect(await read()).toEqual({ ...odd, '1.txt': 'n', '2.txt': 'n', '3.txt': 'n' });
  await expect(read({ at: '0'.repeat(40) })).rejects.toThrow('no such version');

  const git = (...args) => execFileSync('git', args, { cwd: world.home, env: world.env, stdio: 'pipe' });
  git('-C', `.madang/folders/${id}.git`, 'fsck', '--strict');
  git('clone', `.madang/folders/${id}.git`, 'clone');
  expect(readFileSync(join(world.home, 'clone/a/b/c.txt'), 'utf8')).toBe('c');
});

test('each right allows its own and no more', async ({ world }) => {
  const { id, taster, share } = await sharedFolder(world, { 'a.txt': 'a' });
  const attempts = [
    () => taster.api('GET /api/folder/text', { id, file: 'a.txt' }),
    () => taster.api('POST /api/variations', { id }),
    () => taster.send('POST /api/folder/file', { id, file: 'a.txt', replace: true }, 'b'),
    () => taster.api('POST /api/share', { kind: 'folder', id, person: '*', right: 'view' }),
  ];
  for (const [count, right] of [undefined, 'view', 'propose', 'edit', 'own'].entries()) {
    await share(right);
    const results = await Promise.allSettled(attempts.map((attempt) => attempt()));
    expect(
      results.map(({ status }) => status === 'fulfilled'),
      right,
    ).toEqual(attempts.map((_, index) => index < count));
  }
});

test('an agent changes a variation, which is compared, merged as it was seen, and opens again if work goes on', async ({
  world,
}) => {
  const { id, buyer, taster, share, put, read } = await sharedFolder(world, { 'list.txt': LINES });
  await share('propose');
  const sheet = (value) => [{ op: 'set', at: 'A1', values: [['Sejak', value]] }];
  const prompt = world.script(
    use('edit_file', { path: 'list.txt', old_text: 'one', new_text: 'ONE' }),
    use('office_create', { path: 'prices.xlsx', ops: sheet(12) }),
    { text: 'Done.' },
  );
  const { id: variation, sessionId } = await taster.api('POST /api/variations', { id, prompt });
  await put('list.txt', LINES.replace('five', 'FIVE'));
  const seen = await finished(taster, variation);
  expect(seen.changes).toEqual([
    { file: 'list.txt', kind: 'modified', conflict: false },
    { file: 'prices.xlsx', kind: 'added', conflict: false },
  ]);
  expect(Object.keys(await read())).toEqual(['list.txt']);
  await expect(taster.api('POST /api/variation/merge', seen)).rejects.toThrow('403');

  const client = await taster.connect();
  const say = (...steps) => client.send({ type: 'chat', sessionId, prompt: world.script(...steps) });
  say(use('write_file', { path: 'slipped-in.txt', content: 'x' }), { text: ['Still at it', never] });
  await client.next('text');
  await expect(buyer.api('POST /api/variation/merge', seen)).rejects.toThrow('still at work');
  client.send({ type: 'abort', sessionId });
  await client.next('aborted');
  await expect(buyer.api('POST /api/variation/merge', seen)).rejects.toThrow('changed since you compared');
  await buyer.api('POST /api/variation/merge', await finished(taster, variation));
  expect((await read())['list.txt']).toBe('ONE\ntwo\nthree\nfour\nFIVE\n');
  expect((await world.api('GET /api/audit'))[0]).toMatchObject({ person: buyer.id, action: 'merged', detail: 'Tea' });
  expect(await buyer.api('GET /api/variations', { id })).toEqual([]);

  say(use('office_apply_ops', { path: 'prices.xlsx', ops: sheet(15) }), { text: 'Done.' });
  await client.next('done');
  await expect.poll(() => buyer.api('GET /api/variations', { id })).toHaveLength(1);
  expect((await finished(taster, variation)).changes).toEqual([
    { file: 'prices.xlsx', kind: 'modified', conflict: false },
  ]);
  const { hunks } = await buyer.api('GET /api/variation/diff', { id: variation, file: 'prices.xlsx' });
  expect(hunks[0].lines.slice(1)).toEqual(['-A1: Sejak | B1: 12', '+A1: Sejak | B1: 15']);

  const path = join(world.home, '.madang/assistant', `variation-${variation}`, 'prices.xlsx');
  const document = await taster.api('POST /api/document', { path });
  await taster.api('POST /api/document/edit', {
    id: document.id,
    base: document.versions.at(-1).hash,
    editor: 'e',
    ops: sheet(16),
  });
  expect((await finished(taster, variation)).unsaved).toEqual(['prices.xlsx']);
  expect((await taster.api('POST /api/document/save', { id: document.id })).path).toBe(path);
  await taster.api('POST /api/variation/discard', { id: variation });
  await expect(buyer.api('POST /api/variation/merge', await finished(taster, variation))).rejects.toThrow(
    'already been',
  );
  await taster.api('POST /api/variation/discard', { id: variation, undo: true });
  await buyer.api('POST /api/variation/merge', await finished(taster, variation));
  expect((await buyer.api('GET /api/folder/text', { id, file: 'prices.xlsx' })).text).toContain('B1: 16');
});

test('conflicts are settled file by file, or by an agent, and links are never taken', async ({ world }) => {
  const { buyer, taster, share, put, read, vary } = await sharedFolder(world, {
    'a.txt': 'base\n',
    'b.bin': '\0base',
    'gone.txt': 'base',
    'node_modules/kept.txt': 'k',
  });
  await share('edit');
  const change = (at) => {
    writeFileSync(at('a.txt'), 'variation\n');
    writeFileSync(at('b.bin'), '\0variation');
    rmSync(at('gone.txt'));
    mkdirSync(at('new'));
    writeFileSync(at('new/inside.txt'), 'variation');
    symlinkSync(join(world.home, '.madang/token'), at('link'));
    writeFileSync(at('.hidden'), '');
  };
  const [first, second] = [await vary(change), await vary(change)];
  const folder = { 'a.txt': 'folder\n', 'b.bin': '\0folder', 'gone.txt': 'folder', new: 'folder' };
  for (const [file, content] of Object.entries(folder)) await put(file, content);
  await expect(buyer.api('POST /api/variation/merge', first)).rejects.toThrow('Choose a side');
  const now = await buyer.api('GET /api/variation', { id: first.id });
  expect([now.leftOut, now.changes.filter(({ conflict }) => conflict).map(({ file }) => file)]).toEqual([
    ['.hidden', 'link'],
    ['a.txt', 'b.bin', 'gone.txt', 'new/inside.txt'],
  ]);

  const settling = await taster.api('POST /api/variation/settle', { id: second.id });
  const laidOut = await finished(taster, settling.id);
  expect(world.lastHeard).toContain('a.txt has both, between conflict marks');
  expect(readFileSync(second.path.replace(second.id, settling.id) + '/a.txt', 'utf8')).toBe(
    '<<<<<<< folder\nfolder\n=======\nvariation\n>>>>>>> variation\n',
  );
  expect(laidOut.changes.map(({ file, conflict }) => [file.replace(/-\w{6}/, ''), conflict])).toEqual([
    ['a.txt', false],
    ['b.variation.bin', false],
    ['inside.variation.txt', false],
  ]);
  expect((await buyer.api('GET /api/variation', { id: second.id })).state).toBe('discarded');

  const sides = now.changes.map(({ file }) => ({ file, side: file === 'b.bin' ? 'folder' : 'variation' }));
  await expect(buyer.api('POST /api/variation/merge', { ...first, sides })).rejects.toThrow('changed since');
  await buyer.api('POST /api/variation/merge', { ...now, sides });
  expect(await read()).toEqual({
    'a.txt': 'variation\n',
    'b.bin': '\0folder',
    'new/inside.txt': 'variation',
    'node_modules/kept.txt': 'k',
  });
});

test('any conversation can fetch a file, use a shared skill once it is turned on, and propose, but not change', async ({
  world,
}) => {
  const skill = '\uFEFF---\r\nname: tasting\r\ndescription: Plan a tasting\r\n---\r\nAllow 5 g a guest.';
  const { id, buyer, taster, share, read } = await sharedFolder(world, {
    'skills/tasting/SKILL.md': skill,
    'list.txt': 'Sejak',
  });
  await share('propose');
  await tell(taster, 'Write hello');
  expect(JSON.stringify(world.model.requests.at(-1))).not.toContain('Plan a tasting');
  await taster.api('POST /api/folder/skills', { id, on: true });

  const steps = [
    use('use_shared_skill', { name: 'tasting' }),
    use('folder_fetch', { id, file: 'list.txt', path: '../../escaped' }),
    use('folder_fetch', { id, file: 'list.txt' }),
    use('edit_file', { path: 'list.txt', old_text: 'Sejak', new_text: 'Sejak, barley' }),
    use('folder_propose', { id, title: 'The token', files: [{ path: '../../token', as: 'token' }] }),
    use('folder_propose', { id, title: 'Add barley', files: [{ path: 'list.txt', as: 'list.txt' }] }),
  ];
  const client = await taster.connect();
  const [{ id: sessionId }] = await taster.api('GET /api/ws/sessions');
  client.send({ type: 'chat', sessionId, prompt: world.script(...steps, { text: 'Done.' }) });
  client.send({
    type: 'permission_response',
    requestId: (await client.next('permission_request')).requestId,
    allow: true,
    alwaysAllow: true,
  });
  await client.next('done');
  expect(JSON.stringify(world.model.requests.at(-1).tools)).toContain('Plan a tasting');
  expect(world.lastHeard).toContain('Allow 5 g a guest.');
  expect(existsSync(join(world.home, '.madang/escaped'))).toBe(false);
  const variations = await buyer.api('GET /api/variations', { id });
  expect([variations.map(({ title }) => title), (await read())['list.txt']]).toEqual([['Add barley'], 'Sejak']);
  await buyer.api('POST /api/variation/merge', await buyer.api('GET /api/variation', { id: variations[0].id }));
  expect((await read())['list.txt']).toBe('Sejak, barley');
});
