import { readFileSync } from 'node:fs';
import { expect, test } from '../support/browser-test.js';
import { drawn } from '../support/processes.js';

test('many instances: Home pages their requests, and the table is filtered, sorted and downloaded', async ({
  app,
  page,
  world,
}) => {
  const outline = {
    name: 'Claims',
    form: ['Purpose: text', 'Amount: number'],
    steps: [{ name: 'Check', role: 'Finance' }],
  };
  const { id } = await world.api('POST /api/process', { xml: await drawn(outline) });
  for (let count = 1; count <= 27; count++)
    await world.api('POST /api/process/start', { id, values: { Purpose: `Trip ${count}`, Amount: count * 1000 } });

  await app.open('/');
  await expect(page.getByText('Also waiting for you: 17')).toBeVisible();
  await app.button('Show more').click();
  await expect(page.getByRole('region', { name: /^Check/ })).toHaveCount(27);

  await app.open(`/processes/${id}`);
  const rows = page.getByRole('region', { name: 'Instances' }).locator('tbody tr');
  await app.button('Next page').click();
  await expect(rows).toHaveText([/Trip 22,000/, /Trip 11,000/]);
  await page.getByRole('button', { name: /^Search in/ }).click();
  await page.getByRole('menuitemradio', { name: 'Amount' }).click();
  await page.getByLabel('At least').fill('26000');
  await expect(rows).toHaveText([/27,000/, /26,000/]);
  await page.getByRole('button', { name: 'Amount', exact: true }).click();
  await expect(rows).toHaveText([/26,000/, /27,000/]);
  await page.reload();
  await expect(rows).toHaveText([/26,000/, /27,000/]);
  await app.expectAccessible();

  const [download] = await Promise.all([page.waitForEvent('download'), app.choose('Download the table', 'CSV file')]);
  expect(readFileSync(await download.path(), 'utf8').match(/Trip \d+,\d+/g)).toEqual([
    'Trip 26,26000',
    'Trip 27,27000',
  ]);

  await app.button('Clear filters').click();
  await expect(page.getByText('1–25 of 27')).toBeVisible();
  await rows.first().getByRole('link').click();
  await expect(page.getByRole('heading', { name: 'Claims · Trip 1 · 1,000' })).toBeVisible();
});
