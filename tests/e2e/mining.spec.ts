import { expect, test } from '../support/browser-test.js';
import { ordersLog } from '../support/processes.js';

test('a log is filtered from its map and its values, replayed, and followed down to one case', async ({
  app,
  page,
  world,
}) => {
  const { source } = await world.api('POST /api/mining/log?name=orders.csv', Buffer.from(ordersLog()));
  await app.open(`/analysis?source=${source}`);
  const [filters, tabs] = [page.getByRole('region', { name: 'Filters' }), page.getByRole('group', { name: 'Views' })];
  await expect(page.getByText('3 cases are still open')).toBeVisible();

  // These tests ask for less motion, so the replay waits to be played.
  await app.button('Replay').click();
  await expect(app.button('Play')).toBeVisible();
  await expect(page.locator('[data-replay] circle')).toHaveCount(1);
  await page.getByLabel('Start all cases together').check();
  await page.getByRole('slider', { name: 'Moment' }).fill('750');
  await expect(page.locator('[data-replay] circle')).toHaveCount(57);

  await page.getByRole('slider', { name: 'Activities' }).fill('3');
  await expect(app.button(/^Reject/)).toBeHidden();
  await app.button(/^Pay/).click();
  await app.expectAccessible();
  await app.button('Without them').click();
  await expect(filters).toContainText('Lacks: Pay');
  await expect(filters).toContainText('8 of 60 cases');

  await app.button('Attributes', tabs).click();
  await app.button('North').click();
  await app.button('Filter').click();
  await app.button('Time', app.dialog).click();
  await page.getByLabel('To', { exact: true }).fill('2026-03-21');
  await app.button('Apply').click();
  await expect(filters).toContainText('2 of 60 cases');
  await page.reload();
  await expect(filters).toContainText('2 of 60 cases');
  await app.button('Remove the filter: Lacks: Pay').click();
  await expect(filters).toContainText('10 of 60 cases');

  await app.button('Cases', tabs).click();
  await page.getByRole('searchbox', { name: /^Search the cases/ }).fill('order 20');
  await expect(page.getByRole('link', { name: /^order/ })).toHaveCount(1);
  await page.getByRole('link', { name: 'order 20' }).click();
  await expect(page.getByRole('row', { name: /^Reject/ })).toContainText(/Mar 21, 2026, 11:00\sAM.*Manager/);
  await app.expectAccessible();

  await app.button('Clear the filters').click();
  await app.button('End activities').click();
  await app.dialog.getByLabel('Reject').uncheck();
  await app.button('Apply').click();
  await expect(page.getByText('8 cases are still open')).toBeVisible();
  await app.open(`/analysis?source=${source}`);
  await expect(page.getByText('8 cases are still open')).toBeVisible();
});
