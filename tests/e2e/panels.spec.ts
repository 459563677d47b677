import { App, expect, test } from '../support/browser-test.js';
import { EXPENSES } from '../support/panels.js';
import { use } from '../support/world.js';

test('a panel: asked for in a sentence, filled by form and file, changed, and live in another tab', async ({
  app,
  page,
  context,
  world,
}) => {
  await world.withBuiltin().restart();
  await world.addProject();
  await app.open('/');
  await app.button('New panel').click();
  await page
    .getByLabel('What should it keep track of?')
    .fill(`Expenses ${world.script(use('panel_save', EXPENSES), { text: 'It is on Home.' })}`);
  await app.button('Ask the assistant').click();
  await app.button('Allow').click();
  await expect(page.getByText('It is on Home.')).toBeVisible();

  const other = new App(await context.newPage(), world);
  await other.open('/');
  const onHome = other.page.getByRole('region', { name: 'Expenses' });
  await app.open('/');
  await page.getByRole('link', { name: 'Expenses', exact: true }).click();
  await expect(page.getByText('No rows yet')).toBeVisible();
  await app.button('Add').click();
  for (const [label, value] of Object.entries({ What: '<b>Tea</b>', Day: '2026-03-20', Amount: '12.5' }))
    await app.dialog.getByLabel(label).fill(value);
  await app.dialog.getByLabel('Paid').selectOption('No');
  await app.button('Add', app.dialog).click();
  await expect(page.getByRole('row').last()).toContainText('<b>Tea</b>');
  await expect(onHome).toContainText('Total12.5Unpaid1');

  const buffer = Buffer.from('What;Day;Amount;Paid;Tip\nTrain;21.03.2026;30,25;yes;1');
  await page.locator('input[type=file]').setInputFiles({ name: 'more.csv', mimeType: 'text/csv', buffer });
  await expect(page.getByText('were left out: Tip')).toBeVisible();
  await app.button('Edit this row').last().click();
  await app.dialog.getByLabel('Paid').selectOption('Yes');
  await app.button('Save').click();
  await expect(onHome).toContainText('Total42.75Unpaid0');

  await app.choose('More', 'Edit fields and tiles');
  await app.button('Add a tile').click();
  await page.getByLabel('Name of the tile').last().fill('Dearest');
  await app.choose(app.dialog.getByRole('button', { name: /^Shows/ }).last(), 'Highest Amount');
  await app.button('Save').click();
  await expect(onHome).toContainText('Dearest30.25');
  await app.expectAccessible();
});
