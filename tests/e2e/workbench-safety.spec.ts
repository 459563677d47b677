import { chmodSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '../support/browser-test.js';
import { bash } from '../support/world.js';

test('a save keeps the edits made on disk meanwhile, and says so', async ({ app, page, world }) => {
  world.edit('a.txt', 'one\r\ntwo\r\nthree\r\n');
  await app.openProject('?tab=files&file=a.txt');
  await app.typeAtEnd('a.txt', 'mine');
  world.edit('a.txt', 'agent\r\ntwo\r\nthree\r\n');
  await expect(page.getByText('has changed on disk since')).toBeVisible();
  await app.button('Save').click();
  await expect(page.getByText('Saved, together with')).toBeVisible();
  await expect(page.getByRole('main')).toContainText('agent');
  expect(world.read('a.txt')).toBe('agent\r\ntwo\r\nthree\r\nmine');
});

test('a refused commit is mended, amended and pushed after a pull', async ({ app, page, world }) => {
  await world.addRepository({ a: 'one' });
  world.git('clone', '--bare', '.', join(world.home, 'remote.git'));
  world.git('remote', 'add', 'origin', join(world.home, 'remote.git'));
  world.git('commit', '--allow-empty', '--message', 'Theirs');
  world.git('push', '--set-upstream', 'origin', 'main');
  world.git('reset', 'HEAD^');
  chmodSync(world.edit('.git/hooks/pre-commit', '#!/bin/sh\n! grep broken a\n'), 0o755);
  world.edit('a', 'broken');
  await app.openProject('?tab=git');
  await page.getByRole('textbox', { name: 'Commit message' }).fill('Mned');
  await app.button('Commit all').click();
  await expect(page.getByRole('alert')).toContainText('broken');
  world.edit('a', 'mended');
  await app.button('Commit all').click();

  await app.button("Amend the last commit's message").click();
  await app.dialog.getByRole('textbox').fill('Mend');
  await app.button('Save').click();
  await expect(app.dialog).toBeHidden();
  expect([world.git('log', '--format=%s'), world.git('show', 'HEAD:a')]).toEqual(['Mend\nFirst\n', 'mended']);

  await app.button('Push').click();
  await page.getByRole('alert').getByRole('button', { name: 'Pull' }).click();
  await expect.poll(() => world.git('log', '--format=%s')).toContain('Theirs');
});

test("Switch leaves no commit behind, and is not offered for another worktree's branch", async ({
  app,
  page,
  world,
}) => {
  await world.addRepository({ a: 'one' });
  world.git('worktree', 'add', join(world.home, 'side'));
  world.git('switch', '--detach');
  world.git('commit', '--allow-empty', '--message', 'Loose');
  await app.openProject('?tab=git&pane=branches');
  await expect(page.getByText('In another worktree')).toBeVisible();
  await app.button('Switch').click();
  await page.getByRole('alert').getByRole('button', { name: 'New branch' }).click();
  await page.keyboard.type('kept\n');
  await expect(app.button('Branch: main')).toBeVisible();
  expect(world.git('log', '-1', '--format=%s', 'kept')).toBe('Loose\n');
});

test("a card marks what may be another conversation's, and what a partial revert took back", async ({
  app,
  page,
  world,
}) => {
  await world.addRepository({ a: 'one\n' });
  const { client } = await world.chat(world.script(bash('touch begun; until [ -e ../go ]; do sleep 0.05; done')));
  const { requestId } = await client.next('permission_request');
  client.send({ type: 'permission_response', requestId, allow: true });
  await expect.poll(() => existsSync(world.at('begun'))).toBe(true);
  await app.openProject();
  await app.say(world.script(bash(`echo two > a; sh ${world.write('make.sh', 'touch made')}`)));
  await app.button('Allow').click();
  await expect(page.getByText("May be another conversation's")).toBeVisible();
  world.write('work/go', '');
  await client.next('done');

  await app.button('Revert').click();
  await app.button('Go on with the other files').click();
  await expect(page.getByText('Reverted 1 of 2 files')).toBeVisible();
  expect([world.read('a'), existsSync(world.at('made'))]).toEqual(['one\n', true]);
  await app.button('Revert').click();
  await app.dialog.getByRole('checkbox').check();
  await app.dialog.getByRole('button', { name: 'Revert' }).click();
  await expect.poll(() => existsSync(world.at('made'))).toBe(false);
});
