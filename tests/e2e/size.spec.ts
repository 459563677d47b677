import { expect, test } from '../support/browser-test.js';
import { Transcript } from '../support/transcript.js';

const BUDGET_BYTES = 300_000;

test('Home, with the chat that it loads ahead, stays within the budget for JavaScript', async ({
  app,
  page,
  world,
}) => {
  new Transcript(world.project).turns(1).save(world.home);
  const scripts = [];
  page.on('request', (request) => request.url().endsWith('.js') && scripts.push(request));
  await app.open();
  await page.waitForFunction(() =>
    performance.getEntriesByType('resource').some(({ name }) => name.includes('/chat-')),
  );
  await page.waitForLoadState('networkidle');
  // With their headers, as the benchmark counts them: each file costs nearly a kilobyte more.
  const sizes = await Promise.all(scripts.map((request) => request.sizes()));
  const bytes = sizes.reduce((sum, size) => sum + size.responseHeadersSize + size.responseBodySize, 0);
  expect(bytes).toBeGreaterThan(BUDGET_BYTES / 3);
  expect(bytes).toBeLessThanOrEqual(BUDGET_BYTES);
});
