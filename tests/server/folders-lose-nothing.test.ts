import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect } from 'vitest';
import { tell } from '../support/assistant.js';
import { sharedFolder } from '../support/folders.js';
import { test } from '../support/server-test.js';
import { use } from '../support/world.js';

const LINES = 'one\ntwo\nthree\nfour\nfive\nsix\nseven\n';
const shouting = (...words) => words.reduce((text, word) => text.replace(word, word.toUpperCase()), LINES);

test('a moved file is restored where it is now, and an undo takes back only its own change', async ({ world }) => {
  const { id, buyer, put, read } = await sharedFolder(world);
  const call = (what, input) => buyer.api(`POST /api/folder/${what}`, { id, ...input });
  const { after: at } = await put('draft.txt', LINES);
  await call('move', { file: 'draft.txt', to: 'offer.txt' });
  await call('move', { file: 'offer.txt', to: 'archive/' });
  await put('draft.txt', 'Another one');
  for (const file of ['draft.txt', 'archive/offer.txt']) {
    await put('archive/offer.txt', shouting('one'));
    expect((await call('restore', { at, file })).file).toBe('archive/offer.txt');
    expect(await read()).toEqual({ 'archive/offer.txt': LINES, 'draft.txt': 'Another one' });
  }
  const again = await call('restore', { at, file: 'draft.txt' });
  expect(again.after).toBe(again.before);
  await expect(call('restore', { at, file: 'drafts.txt' })).rejects.toThrow('drafts.txt is not in this folder');

  await call('move', { file: 'draft.txt', to: 'archive' });
  await call('move', { file: 'archive/offer.txt', to: '/' });
  await call('move', { file: 'archive', to: 'old/' });
  const moved = { 'offer.txt': LINES, 'old/archive/draft.txt': 'Another one' };
  expect(await read()).toEqual(moved);

  const restored = await call('restore', { at });
  await put('meanwhile.txt', 'New');
  await call('undo', { at: restored.after });
  expect(await read()).toEqual({ ...moved, 'meanwhile.txt': 'New' });

  const replaced = await put('meanwhile.txt', 'Newer');
  await put('meanwhile.txt', 'Newest');
  await expect(call('undo', { at: replaced.after })).rejects.toThrow('meanwhile.txt has been changed again');
  expect((await read())['meanwhile.txt']).toBe('Newest');
});

test('a chosen side wins only the lines that collide', async ({ world }) => {
  const { buyer, share, put, read, vary } = await sharedFolder(world, { 'a.txt': LINES, 'b.txt': LINES });
  await share('edit');
  const files = ['a.txt', 'b.txt'];
  const { id } = await vary((at) => {
    for (const file of files) writeFileSync(at(file), shouting('one').replace('four', 'variation'));
  });
  for (const file of files) await put(file, shouting('seven').replace('four', 'folder'));
  const sides = [
    { file: 'a.txt', side: 'variation' },
    { file: 'b.txt', side: 'folder' },
  ];
  await buyer.api('POST /api/variation/merge', { ...(await buyer.api('GET /api/variation', { id })), sides });
  expect(await read()).toEqual(
    Object.fromEntries(sides.map(({ file, side }) => [file, shouting('one', 'seven').replace('four', side)])),
  );
});

test('a proposal merges from what its agent fetched, after a restart and a git gc too', async ({ world }) => {
  const { id, buyer, taster, share, put, read } = await sharedFolder(world, { 'list.txt': LINES, 'other.txt': 'o' });
  await share('propose');
  await tell(taster, 'Write hello');
  const [{ id: sessionId }] = await taster.api('GET /api/ws/sessions');
  async function work(...steps) {
    const client = await taster.connect();
    client.send({ type: 'chat', sessionId, prompt: world.script(...steps, { text: 'Done.' }) });
    if (steps.length > 1) {
      const { requestId } = await client.next('permission_request');
      client.send({ type: 'permission_response', requestId, allow: true });
    }
    await client.next('done');
  }
  async function propose(path, content, as = 'list.txt') {
    await work(
      use('write_file', { path, content }),
      use('folder_propose', { id, title: 'Shout', files: [{ path, as }] }),
    );
    execFileSync('git', ['gc', '--quiet', '--prune=now'], {
      cwd: join(world.home, `.madang/folders/${id}.git`),
      env: world.env,
    });
    const [newest] = await buyer.api('GET /api/variations', { id });
    return buyer.api('GET /api/variation', { id: newest.id });
  }

  await work(use('folder_fetch', { id, file: 'list.txt' }));
  await put('list.txt', shouting('seven'));
  await world.restart();
  await buyer.api('POST /api/variation/merge', await propose('saved-as.txt', shouting('one')));
  expect((await read())['list.txt']).toBe(shouting('one', 'seven'));

  // What was merged is the base of the next, so taking a change back is a change too.
  await buyer.api('POST /api/variation/merge', await propose('saved-as.txt', shouting('four')));
  expect((await read())['list.txt']).toBe(shouting('four', 'seven'));

  expect((await propose('blind.txt', 'Never read', 'other.txt')).changes).toMatchObject([{ conflict: true }]);
});

test('a copy with a file that could not be merged is not deleted', async ({ world }) => {
  const { buyer, share, vary } = await sharedFolder(world, { 'a.txt': 'a' });
  await share('edit');
  const hidden = await vary((at) => writeFileSync(at('.notes'), 'Mine'));
  const plain = await vary((at) => (rmSync(at('a.txt')), mkdirSync(at('.pytest_cache'))));
  expect([hidden.leftOut, plain.leftOut]).toEqual([['.notes'], []]);
  for (const variation of [hidden, plain]) await buyer.api('POST /api/variation/merge', variation);
  const db = new DatabaseSync(join(world.home, '.madang/madang.db'), { timeout: 10_000 });
  db.exec('UPDATE variations SET changedAt = 0');
  db.close();
  await world.restart();
  await expect.poll(() => existsSync(plain.path)).toBe(false);
  expect((await buyer.api('GET /api/variation', { id: hidden.id })).leftOut).toEqual(['.notes']);
  expect(existsSync(join(hidden.path, '.notes'))).toBe(true);
});

test('the admins own a folder that others use while all its owners are viewers', async ({ world }) => {
  const { id, buyer, taster, share } = await sharedFolder(world);
  await share('edit');
  expect(await world.api('GET /api/folders')).toEqual([]);
  await world.api('PATCH /api/person', { id: buyer.id, role: 'viewer' });
  expect(await world.api('GET /api/folders')).toMatchObject([{ id, right: 'own' }]);
  expect(await taster.api('GET /api/folders')).toMatchObject([{ id, right: 'edit' }]);
  await world.api('POST /api/share', { kind: 'folder', id, person: taster.id, right: 'own' });
  expect(await taster.api('GET /api/folders')).toMatchObject([{ id, right: 'own' }]);
  expect(await world.api('GET /api/folders')).toEqual([]);
});
