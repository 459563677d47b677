import { expect, test } from '../support/browser-test.js';

test('an unsaved workflow outlasts a reload, spares its namesake, and a deleted one comes back', async ({
  app,
  page,
  world,
}) => {
  const text = (name: string) => `name: ${name}\ntasks:\n  - {id: a, type: check}\n`;
  await world.api('POST /api/workflow', { text: text('Release') });
  await app.open('/runs?show=workflows');
  await page.getByRole('link', { name: 'New workflow' }).click();
  const editor = page.getByRole('textbox', { name: 'The workflow' });
  await editor.fill(text('release'));
  await page.reload();
  await expect(editor).toHaveValue(text('release'));
  await app.button('Save').click();
  await expect(page.getByRole('alert')).toContainText('named "Release" already');
  await app.button('Cancel').click();

  const link = page.getByRole('link', { name: 'Release' });
  await link.click();
  await app.button('Delete').click();
  await expect(page.getByRole('link', { name: 'New workflow' })).toBeVisible();
  await expect(link).toHaveCount(0);
  await app.button('Undo').click();
  await expect(link).toBeVisible();
});

test("a check's output shows as it comes, and a run says what was not tested or was dropped", async ({
  app,
  page,
  world,
}) => {
  await world.addRepository({ 'README.md': 'Shop\n' });
  const tasks = [
    { id: 'write', type: 'command', command: 'touch a' },
    { id: 'check', type: 'check', dependsOn: 'write' },
    {
      id: 'gate',
      type: 'approval',
      promptTemplate: 'Keep it?',
      dependsOn: 'check',
      verdicts: { KEEP: 'next', DROP: 'stop' },
    },
  ];
  const { id } = await world.api('POST /api/runs', {
    projectPath: world.project,
    text: JSON.stringify({ name: 'gated', tasks }),
    check: `seq 200; until test -f ${world.home}/go; do sleep 0.05; done; node --test`,
  });
  await app.open(`/runs/${id}?step=check`);
  const panel = page.getByRole('region', { name: 'check' });
  await expect(panel).toContainText(/199\s200/);
  world.write('go', '');
  await expect(panel).toContainText('Not tested');
  await page.getByRole('region', { name: 'Steps' }).getByRole('button', { name: /^gate/ }).click();
  await app.button('DROP').click();
  await expect(page.getByText(/^Dropped · /)).toBeVisible();
  await app.expectAccessible();
});
