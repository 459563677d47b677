import { expect, test } from '../support/browser-test.js';
import { bpmn } from '../support/processes.js';

const TASKS = { take: 'Take order', check: 'Check credit', ship: 'Ship' };
const MODEL = bpmn(
  `<startEvent id="s"/>${Object.entries(TASKS)
    .map(([id, name]) => `<task id="${id}" name="${name}"/>`)
    .join('')}<endEvent id="e"/>`,
  's take check ship e',
);

/** Orders by phone skip the check, and the log has its own word for shipping. */
const LOG = `case,activity,timestamp,Channel\n${Array.from({ length: 20 }, (_, order) =>
  (order < 6 ? ['take order', 'Dispatch'] : ['take order', 'Check credit', 'Dispatch'])
    .map(
      (step, hour) =>
        `order-${order},${step},${new Date(Date.UTC(2026, 2, 1 + order, hour)).toJSON()},${order < 6 ? 'Phone' : 'Web'}\n`,
    )
    .join(''),
).join('')}`;

const file = (name, text) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });

test('a log is compared with a diagram, a name is matched by hand, and a deviation leads to its cases', async ({
  app,
  page,
}) => {
  await app.open('/runs?show=processes');
  await page.locator('input[accept*=csv]').setInputFiles(file('orders.csv', LOG));
  await app.button('Conformance').click();
  await page.locator('input[accept*=bpmn]').setInputFiles(file('orders.bpmn', MODEL));
  await page.getByText('2 names have no match: Dispatch, Ship').click();
  await app.choose(/^Dispatch/, 'Ship');
  await expect(page.getByText('Names matched by hand')).toBeVisible();

  await page.reload();
  const deviations = page.getByRole('region', { name: 'Deviations' }).getByRole('listitem');
  await expect(deviations).toHaveText([
    /“Check credit” was skipped.*1h 0m less.*100% of the cases with Channel: Phone, and in 0%/,
  ]);
  await expect(app.button('14 70%')).toBeVisible();
  await expect(page.locator('.is-deviating')).toHaveAttribute('data-element-id', 'check');
  await app.expectAccessible();

  await app.button('skipped · 6').click();
  await expect(page.getByText('“Check credit” was skipped')).toBeVisible();
  await expect(page.getByText(/^order-\d+$/)).toHaveCount(6);
});
