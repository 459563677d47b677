import { PHONE, expect, test } from '../support/browser-test.js';
import { write } from '../support/world.js';

const GATED = `name: gated
tasks:
  - id: build
    type: implement
    promptTemplate: '{{prompt}}'
  - id: gate
    type: approval
    dependsOn: biuld
    promptTemplate: Ship it?
    verdicts: { SHIP: next, REWORK: build }
`;

test('a workflow is written, run, steered, approved from Home and merged', async ({ app, page, world }) => {
  await world.addRepository({ 'README.md': 'Shop\n' });
  const steered = Promise.withResolvers<void>();
  const tag = world.script(
    { text: ['Brewing ', steered.promise], ...write('tea.txt', 'Barley\n') },
    { text: 'The tea is in.' },
  );
  await app.open('/runs?show=workflows');
  await page.getByRole('link', { name: 'New workflow' }).click();
  const editor = page.getByRole('textbox', { name: 'The workflow' });
  await editor.fill(GATED);
  await expect(page.getByRole('alert')).toContainText(/Line 8.*biuld/);
  await editor.fill(GATED.replace('biuld', 'build'));
  await app.button('Save').click();
  await app.button('New run: gated').click();
  await page.getByRole('textbox', { name: 'Goal' }).fill(`Add tea ${tag}`);
  await app.expectAccessible();
  await app.button('Start').click();

  await expect(app.conversation).toContainText('Brewing');
  await app.composer.fill('Roast it first');
  await app.button('Steer').click();
  await expect(page.getByRole('list', { name: 'Messages waiting' })).toContainText('Steering');
  steered.resolve();

  const graph = page.getByRole('region', { name: 'Steps' });
  await expect(graph.getByRole('button', { name: /gate.*Needs you/ })).toBeVisible();
  await graph.getByRole('button', { name: /^gate/ }).press('ArrowLeft');
  await page.keyboard.press('Enter');
  await expect(app.conversation).toContainText(/Roast it first.*The tea is in\./);
  await app.expectAccessible();

  await app.sidebar.getByRole('link', { name: 'Home 1' }).click();
  await expect(app.sidebar.getByRole('link', { name: /^Needs you Add tea/ })).toBeVisible();
  await expect(app.sidebar).not.toContainText('build');
  await expect(page.getByRole('region', { name: 'Recent' })).toHaveCount(0);
  const link = page.getByRole('region', { name: 'Running' }).getByRole('link');
  await expect(link).toContainText('Add tea');
  await app.button('SHIP', page.getByRole('region', { name: 'Your decision: gate' })).click();
  await app.button('Open').click();

  await expect(page.getByRole('region', { name: 'Result' })).toContainText('Barley');
  await app.choose('More', 'Delete the run');
  await app.button('Delete', app.dialog).click();
  await expect(app.dialog).toContainText('holds work that has not landed');
  await app.button('Cancel', app.dialog).click();
  await app.button('Land').click();
  await app.button('Land', app.dialog).click();
  await expect(page.getByRole('region', { name: 'How it stands' })).toContainText('Landed, not tested');
  await page.getByRole('link', { name: 'Run', exact: true }).click();
  await expect(page.getByRole('main')).toContainText('Merged');
  await graph.getByRole('button', { name: /^build/ }).click();
  await expect(app.conversation).toContainText('The tea is in.');
  await expect(app.composer).toBeHidden();
  expect(world.read('tea.txt')).toBe('Barley\n');
});

test('a run that has spent its budget needs you, and goes on with a higher one', async ({ app, page, world }) => {
  await world.addRepository({ 'README.md': 'Shop\n' });
  await app.open('/runs?show=new&workflow=docs');
  await page.getByRole('textbox', { name: 'Goal' }).fill('Tea');
  await page.getByLabel('Budget in tokens').fill('1');
  await app.button('Start').click();
  await expect(page.getByRole('main')).toContainText('Its budget is spent');

  await app.sidebar.getByRole('link', { name: 'Home 1' }).click();
  await page.getByRole('region', { name: 'Needs you' }).getByRole('link', { name: /Tea/ }).click();
  await app.button('Resume').click();
  await page.getByLabel('Budget in tokens').fill('100000');
  await app.button('Resume', app.dialog).click();
  await expect(page.getByRole('main')).toContainText('Nothing changed ·');
});

test.describe('on a phone', () => {
  test.use({ ...PHONE, timezoneId: 'Asia/Seoul' });

  test('a scheduled prompt is previewed, run by hand and paused', async ({ app, page, world }) => {
    await world.addProject();
    await app.open('/runs?show=schedules');
    await app.button('New schedule').click();
    await page.getByRole('textbox', { name: 'Name' }).fill('Morning');
    await page.getByRole('textbox', { name: 'Prompt' }).fill(world.script({ text: 'All quiet.' }));
    await app.choose(/^Repeat/, 'Custom');
    await page.getByRole('textbox', { name: 'Cron expression' }).fill('30 7 29 2 *');
    await expect(page.getByRole('list', { name: 'Next times' })).toContainText(/Feb 29.*07:30/);
    await app.expectAccessible();
    await app.button('Save').click();
    await app.button('Run now').click();
    await app.choose('More', 'Pause');
    await expect(page.getByRole('main')).toContainText('Paused');
    await page.getByRole('region', { name: 'History' }).getByRole('link', { name: 'Complete' }).click();
    await page.getByRole('region', { name: 'Steps' }).getByRole('button').click();
    await expect(app.conversation).toContainText('All quiet.');
    await app.expectAccessible();
  });
});

test('the Workers page leads to a step, whose conversation takes no message once it has left its worker', async ({
  app,
  page,
  world,
}) => {
  await world.addRepository({ 'README.md': 'Shop\n' });
  const text = JSON.stringify({ name: 'one', tasks: [{ id: 'build', type: 'implement', promptTemplate: 'Hello' }] });
  const { id } = await world.api('POST /api/runs', { projectPath: world.project, prompt: 'The goal', text });
  // Real workers are in tests/outside. Here only the server's answers have one.
  const worker = { name: 'box', labels: [], agents: ['claude'], capacity: 1, lastSeenAt: Date.now(), work: [] };
  const waiting = [{ runId: id, stepId: 'build', title: 'Build it', label: 'gpu', since: Date.now() }];
  await page.route('**/api/workers', (route) =>
    route.fulfill({ json: { temporal: { address: 'temporal:7233' }, workers: [worker], waiting } }),
  );
  await page.route('**/api/run?*', async (route) => {
    const json = await world.api('GET /api/run', { id });
    for (const visit of json.visits) visit.worker = 'box';
    await route.fulfill({ json });
  });
  await app.open('/runs?show=workers');
  await expect(page.getByRole('main')).toContainText('claude · Offline');
  await page.getByRole('link', { name: /Build it/ }).click();
  await expect(page.getByRole('main')).toContainText('This conversation was held on box.');
  await expect(app.conversation).toContainText('Default reply.');
  await expect(app.composer).toBeHidden();
});
