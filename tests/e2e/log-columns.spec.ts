import { expect, test } from '../support/browser-test.js';

const LOG = `Tickets of March
Nr,Status,Date,Time,Region
T1,Open,02/03/2026,08:00,North
T1,Diagnose,02/03/2026,22:00,North
T1,Close,03/03/2026,00:30,North
`;

test('what is unclear in a log is asked on one form, and the analysis names the other columns', async ({
  app,
  page,
  world,
}) => {
  const { source } = await world.api('POST /api/mining/log?name=tickets.csv', Buffer.from(LOG));
  await app.open(`/analysis?source=${source}`);
  await expect(app.button('Activity: Status')).toBeVisible();
  await expect(app.button('Its time of day: Time')).toBeVisible();
  await expect(app.button('Read it')).toBeDisabled();
  await page.getByRole('radio', { name: /March 2, 2026/ }).check();
  await expect(page.getByText('From March 2, 2026 to March 3, 2026.')).toBeVisible();
  await app.expectAccessible();
  await app.button('Read it').click();
  await expect(page.getByText('Kept only as details: Region.')).toBeVisible();
  expect((await world.api('GET /api/mining', { source })).medianLeadTimeSeconds).toBe(16.5 * 3600);

  await app.button('Check the columns').click();
  await app.button('Who did it: None').click();
  await page.getByRole('menuitemradio', { name: 'Region' }).click();
  await expect(page.getByRole('cell', { name: 'Region → Who did it' })).toBeVisible();
  await app.button('Cancel').click();
  await expect(page.getByText('Kept only as details: Region.')).toBeVisible();
});
