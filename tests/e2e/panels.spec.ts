import { App, expect, test } from '../support/browser-test.js';
import { EXPENSES, valuesOf } from '../support/panels.js';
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

  const buffer = Buffer.from('What;Day;Amount;Paid;Tip\nTrain;02.03.2026;30,25;yes;1\nTotal;;30,25;;');
  await page.locator('input[type=file]').setInputFiles({ name: 'more.csv', mimeType: 'text/csv', buffer });
  await expect(app.button('Import', app.dialog)).toBeDisabled();
  await app.dialog.getByRole('radio', { name: 'March 2, 2026' }).check();
  await expect(app.dialog.getByRole('row', { name: 'Tip' })).toContainText('Left out');
  await expect(app.dialog).toContainText('Totals left out (1): “Total, 30,25” (row 3)');
  await app.dialog.getByText('Choose rows to keep').click();
  await app.dialog.getByRole('checkbox', { name: 'Total' }).check();
  await expect(app.dialog.getByRole('alert')).toContainText('Row 3');
  await app.dialog.getByRole('checkbox', { name: 'Total' }).uncheck();
  await expect(app.button('Add 1 row')).toBeEnabled();
  await app.expectAccessible();
  await app.button('Add 1 row').click();
  await expect(page.getByRole('row', { name: 'Train' })).toContainText('2026-03-02');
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

test('editing one field of a row leaves the others, and a renamed field keeps its values', async ({
  app,
  page,
  world,
}) => {
  const spec = { name: 'Notes', fields: ['What', 'Note', 'Size', 'Kind', 'Paid'] };
  const values = { What: 'Tea', Note: 'one\r\ntwo', Size: 'large', Kind: 'drinks', Paid: 'partly' };
  const { id } = await world.api('POST /api/panel', spec);
  const { added } = await world.api('POST /api/panel/rows', { id, add: [values] });
  const fields = ['What', 'Note', 'Size: number?', 'Kind: travel | meals?', 'Paid: yes/no', 'Day: date'];
  await world.api('POST /api/panel', { ...spec, id, fields });
  await app.open(`/panels/${id}`);
  await app.button('Edit this row').click();
  await app.dialog.getByLabel('What').fill('Coffee');
  await world.api('POST /api/panel/rows', {
    id,
    update: [{ id: added[0], values: { What: 'Milk', Day: '2026-01-05' } }],
  });
  await app.button('Save').click();
  await expect(app.dialog.getByRole('alert')).toContainText('changed "What" to "Milk"');
  // After a key, the click is no longer taken for half of a double click.
  await app.dialog.getByLabel('What').press('End');
  await app.button('Save').click();
  await expect(page.getByRole('cell', { name: 'Coffee' })).toBeVisible();

  await app.choose('More', 'Edit fields and tiles');
  await app.dialog.getByLabel('Name of the field').nth(0).fill('Item');
  await app.dialog.getByLabel('Name of the field').nth(1).fill('NOTE');
  await expect(app.button('Values of “Item”: From “What”')).toBeVisible();
  await app.button('Save').click();
  await expect(page.getByRole('columnheader', { name: 'Item' })).toBeVisible();
  expect(await valuesOf(world, id)).toEqual([
    { Item: 'Coffee', NOTE: 'one\r\ntwo', Size: 'large', Kind: 'drinks', Paid: 'partly', Day: '2026-01-05' },
  ]);
});
