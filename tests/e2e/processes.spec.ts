import { PHONE, expect, test } from '../support/browser-test.js';
import { expenses, logOf } from '../support/processes.js';
import { use } from '../support/world.js';

test('a process: described in chat, run through a rejection and a restart, analysed and changed', async ({
  app,
  page,
  world,
}) => {
  await world.withBuiltin().restart();
  await app.open('/assistant');
  const outline = expenses(world.script({ text: 'Within the rules.' }));
  await app.say(`Set up expenses ${world.script(use('process_propose', outline), { text: 'It is saved.' })}`);
  const proposal = page.getByRole('region', { name: 'Approve this plan?' });
  await expect(proposal).toContainText('Second signature');
  await proposal.getByRole('button', { name: /^Approve/ }).click();
  await expect(page.getByText('It is saved.')).toBeVisible();

  await app.open('/runs?show=processes');
  await page.getByRole('link', { name: /Expenses/ }).click();
  await app.button('Start').click();
  await page.getByLabel('Purpose').fill('Book fair');
  await app.button('Start', app.dialog).click();

  const step = (name) => page.getByRole('region', { name: new RegExp(`^${name}`) });
  async function round(amount, choice) {
    await page.getByLabel('Amount').fill(amount);
    await app.button('Done', step('Enter receipts')).click();
    await page.getByLabel('Account').selectOption('travel');
    await app.button('Done', step('Check the budget')).click();
    await expect(step('Approve')).toContainText('Within the rules.');
    await expect(page.locator('.djs-element', { hasText: 'Approve' })).toHaveClass(/waiting/);
    await page.getByLabel('Comment, or reason for rejecting').fill('Seen.');
    await app.button(choice).click();
  }
  await round('2000', 'Send back');
  await expect(page.getByLabel('Amount')).toHaveValue('2000');
  await expect(page.locator('.bjs-powered-by')).toBeVisible();
  await app.expectAccessible();
  await world.restart('SIGKILL');
  await page.reload();
  await round('900', 'Accept');
  await expect(page.getByRole('region', { name: 'Outputs' })).toContainText('900');
  await expect(page.getByRole('region', { name: 'Timeline' }).getByRole('listitem')).toHaveCount(8);

  await page.getByRole('link', { name: 'Expenses · Version 1' }).click();
  await app.choose('More', 'Edit');
  await expect(app.button('Save')).toBeEnabled();
  await app.button('Fit to the window').click();
  await page.locator('.djs-element', { hasText: /Second\s*signature/ }).click();
  await page.getByLabel('Instructions').fill('Compare with last year');
  const [{ id }] = await world.api('GET /api/processes');
  await world.api('POST /api/process', { id, xml: (await world.api('GET /api/process', { id })).xml });
  await app.button('Save').click();
  await expect(app.dialog).toContainText('Version 2 was saved meanwhile');
  await app.button('Save', app.dialog).click();
  await expect(page.getByText(/^Version 3/)).toBeVisible();
  await app.choose('More', 'Analysis');
  await expect(page.getByRole('region', { name: 'Where the time goes' })).toContainText('Rework');
  await app.button('Improve').click();
  await app.choose(/^Step/, 'Check the budget');
  await app.choose(/^What if/, 'An agent did it');
  await app.button('Make it a new version').click();
  await app.button('Make it a new version', app.dialog).click();
  await expect(page.getByText('Saved as Expenses v4')).toBeVisible();
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test('a log is imported, its columns and dates are asked about, and its map is drawn', async ({ app, page }) => {
    await app.open('/runs?show=processes');
    const text = logOf('abc', 'abc', 'abc', 'acbc')
      .replace('case,', 'Nr,')
      .replace(/2026-03-1(\d)T(\d\d:\d\d)\S+/g, '0$1/02/2026 $2');
    await page
      .locator('input[accept*=csv]')
      .setInputFiles({ name: 'orders.csv', mimeType: 'text/csv', buffer: Buffer.from(text) });
    await expect(app.button('Case: Nr')).toBeVisible();
    await page.getByRole('radio', { name: /Day first/ }).check();
    await app.button('Read it').click();
    await expect(page.getByText('The bottleneck is c')).toBeVisible();
    await app.expectAccessible();
    await app.button('No, thanks').click();
    await expect(page.getByText('Make it a workflow?')).toBeHidden();
  });
});
