import { dirname } from 'node:path';
import { App, PHONE, expect, test } from '../support/browser-test.js';
import { PASSWORD } from '../support/people.js';
import { startProvider } from '../support/provider.js';
import { use } from '../support/world.js';

async function invite(app, name, role = 'Member') {
  await app.button('Invite').click();
  await app.dialog.getByLabel('Their name').fill(name);
  if (await app.dialog.getByLabel('Your name').isVisible()) await app.dialog.getByLabel('Your name').fill('Shopkeeper');
  await app.dialog.getByLabel('Email').fill(`${name}@example.com`);
  await app.button(role, app.dialog).click();
  await expect(app.dialog.getByText('as the account that runs Madang')).toHaveCount(role === 'Developer' ? 1 : 0);
  await app.button('Invite', app.dialog).click();
  const link = await app.dialog.getByLabel('Invitation link').inputValue();
  await app.button('Done').click();
  return link;
}

/** Another browser, which also fails the test on a page error or on a request that its role does not allow. */
async function anotherBrowser(browser, world, options) {
  const context = await browser.newContext(options);
  const faults = [];
  context.on('weberror', (error) => faults.push(error.error().stack));
  context.on(
    'response',
    (response) => response.headers()['madang-problem'] === 'beyondRole' && faults.push(response.url()),
  );
  world.onClose(() => context.close());
  return Object.assign(new App(await context.newPage(), world), { faults });
}

test('two people in two browsers: an invitation, a hand-over, and a variation that is merged over a conflict', async ({
  app,
  page,
  browser,
  world,
}) => {
  test.slow();
  await world.withBuiltin().restart();
  await app.open('/people');
  const buyer = await anotherBrowser(browser, world, PHONE);
  await buyer.page.goto(await invite(app, 'Buyer'));
  await buyer.page.getByLabel('Choose a password').fill(PASSWORD);
  await buyer.expectAccessible();
  await buyer.button('Join').click();
  await expect(buyer.page.getByRole('link', { name: 'Ask the assistant' })).toBeVisible();
  await expect(page.getByText('Invited')).toHaveCount(0);
  await app.expectAccessible();

  await app.sidebar.getByRole('link', { name: 'Folders' }).click();
  await app.button('New shared folder').click();
  await app.dialog.getByLabel('Name').fill('Tea');
  await app.button('Create').click();
  const upload = (text) =>
    page
      .locator('input[type=file]')
      .setInputFiles({ name: 'prices.txt', mimeType: 'text/plain', buffer: Buffer.from(text) });
  await upload('Barley 2.50\n');
  const devTools = await page.context().newCDPSession(page);
  const data = { items: [], files: [dirname(dirname(world.write('notes/2026/a.txt', 'a')))], dragOperationsMask: 1 };
  const { x, y } = await page.getByRole('button', { name: /^prices.txt/ }).boundingBox();
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await devTools.send('Input.dispatchDragEvent', { type, x: x + 9, y: y + 200, data });
  await expect(page.getByRole('button', { name: /^notes/ })).toContainText('1 file');
  await app.choose('More', 'Share');
  await app.choose(app.dialog.getByRole('button', { name: /^Right of Buyer/ }), 'Can propose');
  await app.button('Done').click();
  const folder = new URL(page.url()).pathname;

  await app.sidebar.getByRole('link', { name: 'Assistant' }).click();
  await app.say('@Buyer please <b>raise</b> the barley price');
  await app.button('Hand it over').click();
  const task = buyer.page.getByRole('region', { name: 'From Shopkeeper' });
  await expect(task).toContainText('please <b>raise</b> the barley price');
  await page.getByRole('link', { name: 'Open', exact: true }).click();
  await upload('Barley 2.50\n');
  await expect(task.getByRole('link', { name: 'prices.txt' })).toBeVisible();
  await upload('Barley 2.55\n');
  await expect(app.dialog).toContainText('Replace prices.txt?');
  await app.button('Cancel', app.dialog).click();
  await page.goBack();
  await buyer.expectAccessible();

  await buyer.page.getByRole('link', { name: 'Folders' }).click();
  await buyer.page.getByRole('link', { name: /^Tea/ }).click();
  await expect(buyer.page.getByRole('button', { name: /^prices.txt/ })).toBeVisible();
  await expect(buyer.button('Upload')).toHaveCount(0);
  await buyer.button('Ask an agent').click();
  const edit = use('edit_file', { path: 'prices.txt', old_text: '2.50', new_text: '2.80' });
  await buyer.dialog.getByLabel('What should change?').fill(`Dearer barley ${world.script(edit, { text: 'Raised.' })}`);
  await buyer.button('Begin').click();
  await expect(buyer.page.getByText('1 file changed')).toBeVisible();
  await expect(buyer.page.getByRole('navigation', { name: 'Views' }).getByRole('button')).toHaveText(['Chat', 'Files']);
  await buyer.page.getByRole('link', { name: 'Compare' }).click();
  await expect(buyer.page.getByText('Someone who can edit the folder merges it.')).toBeVisible();
  await buyer.expectAccessible();
  await buyer.page.goto(world.server.url);
  await task.getByLabel('Your reply').fill('It waits in the folder.');
  await buyer.button('Done').click();
  await page.getByRole('link', { name: 'Open', exact: true }).click();
  await expect(page.getByRole('region', { name: 'Buyer', exact: true })).toContainText('It waits in the folder.');

  await app.open(folder);
  await expect(page.getByRole('button', { name: /^prices.txt/ })).toBeVisible();
  await upload('Barley 2.60\n');
  await expect(page.getByText('prices.txt was replaced.')).toBeVisible();
  await app.button('Variations · 1').click();
  await page.getByRole('link', { name: /^Dearer barley/ }).click();
  await expect(page.getByRole('region', { name: 'Changed in the folder meanwhile' })).toContainText('Barley 2.60');
  await expect(app.button('Merge')).toBeDisabled();
  const variation = new URL(page.url()).pathname;
  await app.expectAccessible();
  await app.button('Take the variation’s').click();
  await app.button('Merge').click();
  await page.getByRole('button', { name: /^prices.txt/ }).click();
  await expect(app.dialog).toContainText('Barley 2.80');
  await app.button('Close').click();
  await app.button('History').click();
  await page
    .getByRole('link', { name: /^Uploaded prices.txt/ })
    .last()
    .click();
  await app.button('Restore this version').click();
  await expect(page.getByRole('link', { name: /^Restored prices.txt/ })).toBeVisible();

  await app.open('/people?show=audit');
  await expect(page.getByRole('region', { name: 'Audit log' })).toContainText(
    /Shopkeepermerged.*Buyeranswered.*It waits in the folder/,
  );
  for (const path of ['/office', '/runs', '/assistant', '/archive', '/settings']) {
    await buyer.page.goto(world.server.url + path);
    await buyer.page.waitForLoadState('networkidle');
  }
  await app.button('People', page.getByRole('main')).click();
  await app.choose('More: Buyer', 'Remove');
  await app.button('Remove', app.dialog).click();
  await expect(buyer.page.getByRole('heading', { name: 'Log in to Madang' })).toBeVisible();
  await app.open(variation);
  await expect(page.getByRole('main')).toContainText('Tea · Buyer');
  expect(buyer.faults).toEqual([]);
});

test('joining and logging in by single sign-on', async ({ app, browser, world }) => {
  // It does not allow a refresh token, so the page asks again without one.
  const settings = { grant_types: ['authorization_code', 'refresh_token'], scope: 'openid' };
  const { client, prompts } = await startProvider(world, `${world.server.url}/login`, settings);
  await app.open('/people');
  await app.button('Set up').click();
  for (const [label, value] of Object.entries({
    Issuer: client.issuer,
    'Client ID': client.clientId,
    'Client secret': client.secret,
  }))
    await app.dialog.getByLabel(label).fill(value);
  await app.button('Save').click();
  const coder = await anotherBrowser(browser, world);
  await coder.page.goto(await invite(app, 'Coder', 'Developer'));
  await coder.button('Continue with single sign-on').click();
  await coder.page.getByRole('link', { name: 'Settings' }).click();
  await expect(coder.page.getByText('coder@example.com · Developer')).toBeVisible();
  await coder.button('Log out').click();
  await coder.button('Continue with single sign-on').click();
  await expect(coder.sidebar.getByRole('link', { name: 'Usage' })).toBeVisible();
  expect(prompts).toEqual(['consent', null, 'login consent', 'login']);
  expect(coder.faults).toEqual([]);
});
