import { PHONE, expect, test } from '../support/browser-test.js';
import { createTeam } from '../support/team.js';
import { use, write } from '../support/world.js';

const region = (page, name) => page.getByRole('region', { name, exact: true });
const centreOf = async (locator) => {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
};

test('a team is made, its board is arranged, and its goal is done', async ({ app, page, world }) => {
  await world.addRepository({ 'a.txt': 'a\n' });
  await app.openProject();
  await app.showTab('Team');
  await app.button('New team').click();
  await app.dialog.getByLabel('Name').fill('crew');
  await expect(app.button('Agent of worker-2: Claude Code')).toBeVisible();
  await app.button('Create').click();
  for (const title of ['Design', 'Build']) {
    await app.button('Add a task').click();
    await app.dialog.getByLabel('Title').fill(title);
    if (title === 'Build') {
      const finish = (heard) =>
        use('mcp__madang__finish_task', {
          id: /Task (\w+) is claimed/.exec(JSON.stringify(heard))[1],
          result: 'Built it',
        });
      await app.dialog
        .getByLabel('Description')
        .fill(
          world.script(
            write('built.txt', 'x'),
            use('mcp__madang__send_message', { to: 'webchat', body: '**On it**' }),
            finish,
          ),
        );
      await app.dialog.getByRole('checkbox', { name: 'Design' }).check();
    }
    await app.button('Add').click();
    await expect(app.button(`Move ${title}`)).toBeVisible();
  }
  await expect(region(page, 'Blocked')).toContainText('Build');

  await app.button('Move Design').press('ArrowRight');
  await page.keyboard.press('Enter');
  await expect(app.button('Move Design', region(page, 'In progress'))).toBeFocused();
  await app.button('Move Design').dragTo(region(page, 'Done'));
  await expect(region(page, 'To do')).toContainText('Build');

  await app.button('Give a goal').click();
  await app.button('Start').click();
  await expect(region(page, 'Goal')).toContainText('Ended', { timeout: 30_000 });
  await expect(region(page, 'Done')).toContainText('Built it');
  await expect(page.getByRole('log', { name: 'Messages' }).getByRole('strong')).toHaveText('On it');
  await app.expectAccessible();
  await region(page, 'Members')
    .getByRole('link', { name: /worker/ })
    .click();
  await expect(app.conversation).toContainText('is claimed for you');
  await page.goBack();
  await region(page, 'Goal').getByRole('link', { name: 'View the result' }).click();
  await expect(region(page, 'Changes in built.txt')).toBeVisible();
});

test('a deleted task or template comes back, and a new template cannot take the name of another', async ({
  app,
  page,
  world,
}) => {
  await world.addProject();
  await (await createTeam(world, [{ id: 'one' }])).add('Design');
  await app.openProject('?tab=team');
  await region(page, 'To do').getByText('Design').click();
  await app.button('Delete').click();
  await expect(region(page, 'To do')).not.toContainText('Design');
  await app.button('Undo').click();
  await expect(region(page, 'To do')).toContainText('Design');

  await app.button('More').last().click();
  await page.getByRole('menuitem', { name: 'Templates' }).click();
  await app.dialog.getByRole('textbox', { name: 'Name', exact: true }).fill('own');
  await app.button('Save').click();
  await expect(app.dialog.getByRole('alert')).toContainText('There is a template "own" already');
  await app.button('Template: leader-worker').click();
  await page.getByRole('menuitemradio', { name: 'own' }).click();
  await app.button('Delete').click();
  await app.button('Undo').click();
  await expect.poll(async () => (await world.api('GET /api/template/list')).templates).toHaveLength(4);
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test('a card is dragged by touch, and a message is sent', async ({ app, page, world }) => {
    await world.addProject();
    await (await createTeam(world, [{ id: 'one' }])).add('Design');
    await app.openProject('?tab=team');
    const [from, to] = [await centreOf(app.button('Move Design')), await centreOf(region(page, 'In progress'))];
    const browser = await page.context().newCDPSession(page);
    for (const [type, ...touchPoints] of [['touchStart', from], ['touchMove', to], ['touchEnd']])
      await browser.send('Input.dispatchTouchEvent', { type, touchPoints });
    await expect(region(page, 'In progress')).toContainText('Design');

    await page.getByRole('textbox', { name: 'Write to the team' }).fill('Hello');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('log', { name: 'Messages' })).toContainText(
      /You → Everyone.*when its next goal starts/,
    );
    await app.expectAccessible();
  });
});
