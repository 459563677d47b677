import { execFileSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  lstatSync,
  readFileSync,
  readdirSync,
  rmSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect } from 'vitest';
import { LAUNCHER } from '../../demo/sandbox.ts';
import { MIGRATIONS } from '../../src/server/platform/migrations.ts';
import { runCli } from '../support/cli.js';
import { Desk, LETTER } from '../support/documents.js';
import { EXPENSES, ROWS, valuesOf } from '../support/panels.js';
import { PASSWORD, Teammate, cookieOf, withoutLogin } from '../support/people.js';
import { Instance } from '../support/processes.js';
import { canUse } from '../support/programs.js';
import { test } from '../support/server-test.js';

const FIXTURES = join(import.meta.dirname, '../fixtures/stored');
const cli = async (world, ...args) => JSON.parse((await runCli(world, [...args, '--json'])).stdout);

test('a backup taken under load restores elsewhere as one moment of the original', async ({ world }) => {
  await world.start();
  await world.addProject();
  await world.api('POST /api/git/login', { origin: 'https://example.com', username: 'me', token: 'a-secret' });
  const upload = await world.api('POST /api/upload?name=a.bin', Buffer.alloc(5_000_000, 'ab'));
  world.write('.madang/worktrees/a/한 글/unmerged.txt', 'work');
  world.write('.madang/worktrees/a/node_modules/x', 'rebuilt');
  symlinkSync('../outside', join(world.home, '.madang/worktrees/a/link'));
  await new Desk(world.project).make('a.docx', LETTER);
  const document = await world.api('POST /api/document', { path: world.at('a.docx') });
  const { id } = await world.api('POST /api/panel', EXPENSES);

  const load = { rounds: 0, base: document.versions[0].hash, isOver: false };
  async function work() {
    await world.api('POST /api/panel/rows', { id, add: ROWS.map((row) => ({ ...row, Amount: load.rounds })) });
    const ops = [{ op: 'insert', blocks: [{ type: 'paragraph', text: `Round ${load.rounds}` }] }];
    load.base = (
      await world.api('POST /api/document/edit', { id: document.id, base: load.base, editor: 'e', ops })
    ).hash;
    load.rounds++;
  }
  await work();
  const working = (async () => {
    while (!load.isOver) await work();
  })();
  const { file, key } = await cli(world, 'backup', join(world.home, 'all.tar.gz'));
  load.isOver = true;
  await working;
  expect(load.rounds).toBeGreaterThan(1);
  expect(execFileSync('tar', ['-tzf', file], { encoding: 'utf8' })).not.toMatch(/vault|token|node_modules|index\.db/);
  expect(readdirSync(join(world.home, '.madang')).join()).not.toContain('.backup-');

  const original = await valuesOf(world, id);
  expect((await cli(world, 'restore', file)).error).toContain('already running');
  await world.server.stop();
  expect((await cli(world, 'restore', file)).error).toContain('is not empty');
  world.env.MADANG_HOME = join(world.home, 'keyless');
  expect(await cli(world, 'restore', file)).toMatchObject({ lockedSecrets: 1 });
  const home = (world.env.MADANG_HOME = join(world.home, 'moved'));
  expect(await cli(world, 'restore', file, '--key', key)).toMatchObject({ lockedSecrets: 0 });
  rmSync(join(world.home, '.madang'), { recursive: true });

  await world.start();
  const restored = await valuesOf(world, id);
  expect([restored.length % 2, restored.length >= 2]).toEqual([0, true]);
  expect(restored).toEqual(original.slice(0, restored.length));
  new Desk(world.project).write(
    'b.docx',
    await (await world.request('GET /api/document/file', { id: document.id })).bytes(),
  );
  const rounds = (await new Desk(world.project).texts('b.docx')).filter((text) => text.startsWith('Round'));
  expect([0, 1]).toContain(restored.length / 2 - rounds.length);
  const uploaded = await (await world.request('GET /api/upload', { id: upload.uploadId })).bytes();
  expect(Buffer.alloc(5_000_000, 'ab').equals(uploaded)).toBe(true);
  expect(readFileSync(join(home, 'worktrees/a/한 글/unmerged.txt'), 'utf8')).toBe('work');
  expect(lstatSync(join(home, 'worktrees/a/link')).isSymbolicLink()).toBe(true);
});

test('a file that is cut off, foreign or from a newer version restores nothing', async ({ world }) => {
  await world.start();
  const whole = world.write('whole.tar.gz', await (await world.request('GET /api/backup')).bytes());
  const cut = world.write('cut.tar.gz', readFileSync(whole).subarray(0, -4));
  const db = new DatabaseSync(join(world.home, '.madang/madang.db'));
  db.exec('PRAGMA user_version = 999');
  db.close();
  const newer = (await cli(world, 'backup', join(world.home, 'newer.tar.gz'))).file;

  world.env.MADANG_HOME = join(world.home, 'empty');
  for (const [file, cause] of [
    [cut, 'not a whole backup'],
    [world.write('a.txt', 'text'), 'not a whole backup'],
    [newer, 'newer Madang'],
  ]) {
    expect((await cli(world, 'restore', file)).error).toContain(cause);
    expect(readdirSync(world.env.MADANG_HOME)).toEqual(['server.lock', 'server.txt']);
  }
  expect(await cli(world, 'restore', whole)).toMatchObject({ lockedSecrets: 0 });
});

test('the database is copied before it is migrated', async ({ world }) => {
  const old = new DatabaseSync(join(world.folder('.madang'), 'madang.db'));
  old.exec(`${MIGRATIONS[0]}; PRAGMA user_version = 1`);
  old.close();
  await world.start();
  using copy = new DatabaseSync(join(world.home, '.madang/before-upgrade/madang-1.db'));
  expect(copy.prepare('PRAGMA user_version').get().user_version).toBe(1);
});

test('stored data of format 1 opens whole, and its waiting process goes on', async ({ world }) => {
  const restored = await cli(
    world,
    'restore',
    join(FIXTURES, 'format-1.tar.gz'),
    '--key',
    join(FIXTURES, 'format-1.key'),
  );
  expect(restored).toMatchObject({ lockedSecrets: 0 });
  await world.withBuiltin().start();
  expect(await world.api('GET /api/git/logins')).toMatchObject([{ origin: 'https://example.com' }]);
  expect(await valuesOf(world, (await world.api('GET /api/panels'))[0].id)).toEqual(ROWS);
  expect((await world.api('GET /api/policy')).user.rules).toMatchObject([{ pattern: 'npm test' }]);
  expect(await world.api('GET /api/schedules')).toMatchObject([{ name: 'Orders', paused: true }]);
  const [{ source }] = await world.api('GET /api/mining/sources');
  expect(await world.api('GET /api/mining', { source })).toMatchObject({ cases: 2, events: 5 });

  const [{ id: sessionId, projectPath }] = (await world.api('GET /api/assistant')).conversations;
  expect(JSON.stringify(await world.api('GET /api/ws/session', { sessionId }))).toContain('Here is the budget.');
  expect(existsSync(join(projectPath, 'budget.xlsx'))).toBe(true);
  expect((await world.api('POST /api/document', { path: join(projectPath, 'budget.xlsx') })).versions).toMatchObject([
    { by: 'agent' },
    { by: 'user' },
  ]);

  const run = Object.assign(new Instance(), { world, id: (await world.api('GET /api/runs'))[0].id });
  expect(await world.api('GET /api/approvals', { q: '12' })).toMatchObject({ rows: [{ step: { title: 'Sign' } }] });
  expect(Object.fromEntries((await run.send('Sign')).input.data)).toEqual({ Amount: 12 });
  await run.end();
});

test("so does a team's: they log in, and go on with their folder, variation and hand-over", async ({ world }) => {
  await cli(world, 'restore', join(FIXTURES, 'format-1-team.tar.gz'));
  await world.start();
  const logIn = async (email) =>
    new Teammate(world, {
      cookie: cookieOf(await withoutLogin(world, 'POST /api/login/member', { email, password: PASSWORD })),
    });
  const [buyer, taster] = [await logIn('buyer@example.com'), await logIn('taster@example.com')];
  const [{ id, right }] = await taster.api('GET /api/folders');
  expect([right, await world.api('GET /api/folders'), await buyer.api('GET /api/ws/sessions')]).toEqual([
    'propose',
    [],
    [],
  ]);
  const [variation] = await buyer.api('GET /api/variations', { id });
  expect(JSON.stringify(await taster.api('GET /api/ws/session', variation))).toContain('Raised.');
  await buyer.api('POST /api/variation/merge', await buyer.api('GET /api/variation', variation));
  const versions = (await buyer.api('GET /api/folder/history', { id, file: 'prices.txt' })).map(({ hash: at }) =>
    buyer.api('GET /api/folder/text', { id, at, file: 'prices.txt' }),
  );
  expect((await Promise.all(versions)).map(({ text }) => text)).toEqual([
    'Barley 2.80\n',
    'Barley 2.50\n',
    'Barley 2.40\n',
  ]);

  const [{ requestId, runId, assignee }] = await taster.api('GET /api/inbox');
  await taster.api('POST /api/inbox/answer', { requestId, allow: true });
  await expect.poll(async () => (await buyer.api('GET /api/run', { id: runId })).status).toBe('complete');
  const [process] = await buyer.api('GET /api/processes');
  expect((await buyer.api('GET /api/process', process)).holders).toEqual([{ role: 'Tasting', person: assignee }]);
  expect((await world.api('GET /api/audit')).at(-1)).toMatchObject({ action: 'invited' });
});

test.runIf(canUse('sandbox'))('a full disk refuses a change, and loses nothing', async ({ world }) => {
  const home = world.folder('.madang');
  const small = ['bwrap', '--dev-bind', '/', '/', '--die-with-parent', '--size', '8000000', '--tmpfs', home];
  await world.start({}, { command: [...small, process.execPath, LAUNCHER] });
  const { id } = await world.api('POST /api/panel', EXPENSES);
  const add = () => world.api('POST /api/panel/rows', { id, add: ROWS });
  await add();
  const disk = join('/proc', String(world.server.pid), 'root', home);
  const filler = join(disk, 'filler');
  expect(() => writeFileSync(filler, Buffer.alloc(8_000_000))).toThrow('ENOSPC');

  await expect(add()).rejects.toThrow('507 The disk is full');
  await expect(world.api('POST /api/upload?name=a', Buffer.alloc(50_000))).rejects.toThrow('507');
  expect(await world.api('GET /api/panels')).toMatchObject([{ rows: 2 }]);
  truncateSync(filler);
  await add();

  // The small disk goes with the server, so the next one gets a copy of what a power cut would leave.
  for (const name of ['madang.db', 'madang.db-wal']) cpSync(join(disk, name), join(home, name));
  await world.server.stop();
  await world.start({}, { command: [process.execPath, LAUNCHER] });
  expect(await valuesOf(world, id)).toEqual([...ROWS, ...ROWS]);
});
