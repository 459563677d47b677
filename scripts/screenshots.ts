// Takes the pictures in docs/images from the demo.
import { join } from 'node:path';
import { type BrowserContextOptions, chromium } from '@playwright/test';
import { startDemo } from '../demo/demo.ts';
import { LAUNCH_OPTIONS } from './browser.ts';
import { filmOffice } from './office-film.ts';

const demo = await startDemo();
const browser = await chromium.launch(LAUNCH_OPTIONS);

async function open(options: BrowserContextOptions) {
  const page = await browser.newPage({ locale: 'en-US', reducedMotion: 'reduce', ...options });
  await page.goto(demo.server.link);
  async function save(name: string) {
    await page.mouse.move(0, 0);
    // Fonts and colours arrive after the text.
    await page.waitForTimeout(1500);
    await page.screenshot({ path: join(import.meta.dirname, `../docs/images/${name}.png`) });
  }
  return { page, save };
}

try {
  const { page, save } = await open({ viewport: { width: 1280, height: 760 } });
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  // Anywhere but at Home, the sample run would reach its gate with a toast.
  await button('Approve').waitFor();
  await page.getByRole('navigation').getByText('Fix the failing').click();
  await save('chat');

  await button('Allow').click();
  await page.getByRole('region', { name: 'Allow Bash?' }).getByRole('button', { name: 'Allow', exact: true }).click();
  await button('Revert').waitFor();
  await page.setViewportSize({ width: 1600, height: 820 });
  await button('Git').click();
  await button('Keep the chat beside').click();
  await button('Comment on line 15').click();
  await page.keyboard.type('Round in favour of the customer\n');
  await save('workbench');

  await page.setViewportSize({ width: 1360, height: 800 });
  await page.getByRole('navigation').getByRole('link', { name: 'Runs' }).click();
  await page
    .getByRole('main')
    .getByRole('link', { name: /Offer gift wrapping/ })
    .click();
  await button('Approve').waitFor();
  await page.getByRole('button', { name: /^implement/ }).click();
  await page.getByText('It now counts every tin.').waitFor();
  await save('run');

  await page.getByRole('navigation').getByRole('link', { name: 'Home' }).click();
  await page
    .getByRole('region', { name: 'Ready to review' })
    .getByRole('link', { name: /brewing timer/ })
    .click();
  await page.getByRole('region', { name: 'Check', exact: true }).getByText('Check passed').waitFor();
  await save('task');

  await page.setViewportSize({ width: 1280, height: 860 });
  await page.getByRole('navigation').getByRole('link', { name: 'Assistant' }).click();
  await page.getByText('60 g').waitFor();
  await save('assistant');

  await page.setViewportSize({ width: 1440, height: 760 });
  await page.getByRole('link', { name: 'Open budget.xlsx' }).click();
  await page.locator('[aria-busy=false]').waitFor();
  await page.getByRole('textbox', { name: 'Message', exact: true }).fill('Add the cost per guest');
  await button('Send').click();
  await page.getByText('Row 7 has').waitFor();
  await save('document');

  await page.setViewportSize({ width: 1280, height: 860 });
  await page.goto(`${demo.server.url}/runs?show=processes`);
  await page.getByRole('link', { name: /orders.csv/ }).click();
  await page.getByText('The bottleneck').waitFor();
  await save('analysis');
  await page.goBack();
  await page.getByRole('link', { name: /Buy tea/ }).click();
  await button('Start').click();
  for (const [label, value] of Object.entries({ Tea: 'Sencha', Price: '480', 'Tins left': '12' })) {
    await page.getByLabel(label, { exact: true }).fill(value);
    await page.keyboard.press('Enter');
  }
  await save('process');
  await filmOffice(browser, join(import.meta.dirname, '../docs/images/office.gif'));
} finally {
  await browser.close();
  await demo.close();
}
