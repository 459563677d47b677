import { PHONE, expect, test } from '../support/browser-test.js';
import { TOKEN, startWithGitHub, writeHarnessFile } from '../support/github.js';
import { bash } from '../support/world.js';

test('a tracker is connected, one issue is handed over, and the harness takes another', async ({
  app,
  page,
  world,
}) => {
  const github = await startWithGitHub(world, {});
  const gate = Promise.withResolvers();
  const body = world.script(bash('touch fix'), { text: [gate.promise, 'Done.'] });
  github.add('Cart <b>total</b> is wrong', { body, labels: ['bug'] });
  github.add('Add a gift note');
  const row = (text) => page.getByRole('main').getByRole('listitem').filter({ hasText: text });
  await app.openProject('?tab=git');
  await app.button('Issues').click();
  await app.button('Connect the tracker').click();
  await app.dialog.getByLabel('Token').fill(TOKEN);
  await app.button('Save').click();
  await app.button('bug').click();
  await expect(row(/#\d/)).toHaveCount(1);
  await app.button('Hand to an agent', row('<b>total</b>')).click();
  await app.button('Start', app.dialog).click();
  await app.button('Remove the filter bug').click();

  await app.button('Set up the harness').click();
  await app.button('Save and start').click();
  await app.button('New issue').click();
  await app.dialog.getByLabel('Title').fill('배송비 수정');
  await app.dialog.getByLabel('Description').fill(body);
  await app.dialog.getByLabel('Label it for the harness').check();
  await app.button('Create').click();
  await expect(app.button('Harness 2')).toBeVisible();
  await app.expectAccessible();

  gate.resolve();
  await page.setViewportSize(PHONE.viewport);
  await expect(page.getByRole('link', { name: 'Pull request' })).toHaveCount(2);
  await expect(row('배송비')).toContainText('madang-done');
  await app.expectAccessible();
  await row('배송비').getByRole('link', { name: 'View the result' }).click();
  await expect(page.getByRole('region', { name: 'Changes', exact: true })).toContainText('fix');
  await page.goBack();
  await row('배송비').getByRole('link', { name: 'Show the run' }).click();
  await expect(page.getByRole('heading', { name: '#3 배송비 수정' })).toBeVisible();
  await expect(page.getByRole('link', { name: 'Pull request' })).toHaveAttribute('href', /\/pull\/[45]$/);
});

test('a mistyped repository is named, and the harness can still be stopped', async ({ app, page, world }) => {
  const github = await startWithGitHub(world);
  github.add('Add a gift note', { labels: ['madang-todo', 'duplicate'] });
  writeHarnessFile(world);
  await world.api('POST /api/harness/start', { projectPath: world.project });
  await app.openProject('?tab=git');
  await app.button('Issues').click();
  await expect(page.getByText('passes this issue over while it has the label duplicate')).toBeVisible();

  writeHarnessFile(world, { tracker: { project_slug: 'acme/shpo' } });
  await page.reload();
  await app.button('Issues').click();
  await expect(page.getByText('WORKFLOW.md names the repository as acme/shpo.')).toBeVisible();
  await expect(app.button('WORKFLOW.md').last()).toBeVisible();
  await app.button('Stop').click();
  await expect(app.button('Start')).toBeVisible();
});
