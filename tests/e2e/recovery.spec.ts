import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { App, expect, test } from '../support/browser-test.js';
import { Transcript } from '../support/transcript.js';
import { never, write } from '../support/world.js';

const replies = (app) => app.conversation.getByRole('article', { name: 'Agent' });

test('a reload mid-stream and three tabs lose and repeat nothing', async ({ app, page, context, world }) => {
  const gate = Promise.withResolvers();
  await app.openProject();
  await app.say(world.script({ text: ['One two ', gate.promise, 'three four.'] }));
  await expect(replies(app)).toHaveText(['One two']);
  await page.reload();
  const others = [new App(await context.newPage(), world), new App(await context.newPage(), world)];
  for (const other of others) await other.page.goto(page.url());
  for (const tab of [app, ...others]) await expect(replies(tab)).toHaveText(['One two']);
  gate.resolve();
  for (const tab of [app, ...others]) {
    await tab.expectIdle();
    await expect(replies(tab)).toHaveText(['One two three four.']);
  }
});

test('a request waits through a closed tab, and one answer clears it everywhere', async ({
  app,
  page,
  context,
  world,
}) => {
  const file = join(world.project, 'later.txt');
  await app.openProject();
  await app.say(world.script(write(file, 'x'), { text: 'Written.' }));
  await expect(app.button('Allow')).toBeVisible();
  const url = page.url();
  await page.close();

  const [chat, home] = [new App(await context.newPage(), world), new App(await context.newPage(), world)];
  await chat.page.goto(url);
  await expect(chat.button('Allow')).toBeVisible();
  await home.open();
  await home.button('Allow').click();
  await expect(chat.conversation).toContainText('Written.');
  await expect(chat.button('Allow')).toBeHidden();
  expect(existsSync(file)).toBe(true);
});

test('a connection that dies unnoticed is replaced, and what it swallowed arrives once', async ({
  app,
  page,
  world,
}) => {
  const gate = Promise.withResolvers();
  let dead;
  let newest;
  await page.routeWebSocket(/ws\/chat/, (socket) => {
    const server = socket.connectToServer();
    newest = socket;
    socket.onMessage((frame) => server.send(frame));
    server.onMessage((frame) => socket !== dead && socket.send(frame));
  });
  await page.clock.install();
  await app.openProject();
  await app.say(world.script({ text: ['Before ', gate.promise, 'and after.'] }));
  await expect(replies(app)).toHaveText(['Before']);

  dead = newest;
  gate.resolve();
  await expect.poll(() => world.api('GET /api/activity')).toEqual([]);
  await app.say(world.script({ text: 'Just once.' }));
  await expect.poll(() => world.model.requests).toHaveLength(2);
  await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
  await page.clock.fastForward(9000);
  await expect(replies(app)).toHaveText(['Before and after.', 'Just once.']);
  await expect(page.getByRole('list', { name: 'Messages waiting' })).toBeHidden();
  expect(world.model.requests).toHaveLength(2);
});

test('after kill -9 and a restart the page says so, and the conversation goes on', async ({ app, page, world }) => {
  let isFirstRun = true;
  await app.openProject();
  await app.say(`Remember Nabi ${world.script(() => ({ text: isFirstRun ? ['Working on ', never] : 'Picked up.' }))}`);
  await expect(app.conversation).toContainText('Working on');
  const { sessionId } = (await world.api('GET /api/activity'))[0];
  await expect.poll(() => world.request('GET /api/ws/session/export', { sessionId }).then(({ ok }) => ok)).toBe(true);
  isFirstRun = false;
  await world.restart('SIGKILL');

  await expect(page.getByRole('alert')).toContainText('Madang stopped during this turn');
  await app.expectIdle();
  await app.button('Continue').click();
  await expect(app.conversation).toContainText('Picked up.');
  expect(world.lastHeard).toContain('Remember Nabi');
});

test('a prompt sent while the server is down goes out once, even from a later page', async ({
  app,
  page,
  context,
  world,
}) => {
  const chat = new Transcript(world.project).turns(1).save(world.home);
  await app.open(`/session/${chat.id}`);
  await expect(app.conversation).toContainText('Answer 1');
  await world.server.stop();
  await expect(page.getByText('Reconnecting.')).toBeVisible();
  await app.say('Sent in the dark');
  await expect(page.getByRole('list', { name: 'Messages waiting' })).toContainText('Sent in the dark');
  await page.close();

  await world.restart();
  const later = await new App(await context.newPage(), world).open(`/session/${chat.id}`);
  await expect(replies(later)).toHaveText(['Answer 1', 'Default reply.']);
  expect(world.model.requests).toHaveLength(1);
});

test('a refused prompt returns to the box, with the reason', async ({ app, page, world }) => {
  await app.openProject();
  await app.composer.fill('Do not lose me');
  rmSync(world.project, { recursive: true });
  await app.button('Send').click();
  await expect(page.getByText('is not a folder')).toBeVisible();
  await expect(app.composer).toHaveValue('Do not lose me');
});

test('a tab follows a conversation again after another has deleted and restored it', async ({ app, page, world }) => {
  await app.openProject();
  await app.say(world.script({ text: 'First.' }));
  await expect(replies(app)).toHaveText(['First.']);
  await app.expectIdle();
  const sessionId = page.url().split('/').at(-1);
  const { trashId } = await world.api('DELETE /api/ws/session', { sessionId });
  await world.api('POST /api/trash/restore', { id: trashId });
  (await world.connect()).send({ type: 'chat', sessionId, prompt: world.script({ text: 'Second.' }) });
  await expect(replies(app)).toHaveText(['First.', 'Second.']);
});

test('what is sent and typed before a new conversation exists all ends up in it', async ({ app, page, world }) => {
  await app.openProject();
  await expect(app.composer).toBeVisible();
  await world.server.stop();
  await expect(page.getByText('Reconnecting')).toBeVisible();
  for (const text of ['One.', 'Two.']) {
    await app.composer.fill(world.script({ text }));
    await app.composer.press('Enter');
  }
  await app.composer.fill('and a third');
  await world.restart();
  await expect(replies(app)).toHaveText(['One.', 'Two.']);
  await page.keyboard.type(' thought');
  await expect(app.composer).toHaveValue('and a third thought');
  expect(await world.api('GET /api/ws/sessions')).toHaveLength(1);
});

test('what changes while a page first loads it shows without a reload', async ({ app, page, world }) => {
  const greeted = Promise.withResolvers();
  const announced = Promise.withResolvers();
  page.on('websocket', (socket) =>
    socket.on('framereceived', ({ payload }) => {
      greeted.resolve();
      if (payload.includes('"GET /api/folders"')) announced.resolve();
    }),
  );
  const answerLate = async (route) => {
    const response = await route.fetch();
    await greeted.promise;
    await world.api('POST /api/folder', { name: 'Tea' });
    await announced.promise;
    await route.fulfill({ response });
  };
  await page.route('**/api/folders', answerLate, { times: 1 });
  await app.open('/folders');
  await expect(page.getByRole('link', { name: /^Tea/ })).toBeVisible();
});
