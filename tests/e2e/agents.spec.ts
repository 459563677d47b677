import { AGENTS } from '../support/agents.js';
import { expect, test } from '../support/browser-test.js';

test.beforeEach(({ world }) => world.withOtherAgents().restart());

test('a conversation starts with Codex, is handed to Gemini with an edited digest, and both are linked', async ({
  app,
  page,
  world,
}) => {
  await world.addRepository({ keep: '' });
  await app.openProject();
  await app.button('Codex').click();
  await app.say(
    `Make a note ${world.script(AGENTS.codex.create(world.at('note.txt'), 'hello\n'), { text: 'Noted.' })}`,
  );
  await expect(page.getByRole('region', { name: 'Allow Edit?' })).toContainText('hello');
  await app.button('Allow').click();
  await expect(app.conversation).toContainText('Noted.');
  await expect(app.sidebar).toContainText('Codex');

  await app.choose(/Actions/i, 'Continue with another agent');
  const digest = page.getByRole('textbox', { name: 'Digest' });
  await expect(digest).toHaveValue(/Codex began.*- Make a note.*Files changed\n- note\.txt.*Noted\./s);
  await digest.fill(
    `${await digest.inputValue()}\nBe quick. ${world.script(AGENTS.gemini.create(world.at('more.txt'), 'x'), { text: 'Taken over.' })}`,
  );
  await app.button('Gemini CLI').click();
  await app.expectAccessible();
  await app.button('Hand over').click();
  await app.button('Allow').click({ timeout: 60_000 });
  await expect(app.conversation).toContainText('Taken over.');
  expect(world.lastHeard).toMatch(/note\.txt.*Be quick/);
  await page.reload();
  await expect(page.getByRole('region', { name: 'Changed 1 file' })).toContainText('more.txt');
  await app.button(/Actions/i, page.getByRole('main')).click();
  await expect(page.getByRole('menuitem', { name: 'Export' })).toBeVisible();
  await expect(page.getByRole('menuitem', { name: 'Fork' })).toHaveCount(0);
  await page.keyboard.press('Escape');
  await page.getByRole('link', { name: 'Continued from · Codex' }).click();
  await expect(page.getByRole('link', { name: 'Continued in · Gemini CLI' })).toBeVisible();
});

test("a conversation moves to the agent's own interface, stays there through a reload, and comes back", async ({
  app,
  page,
  world,
}) => {
  world.trustInTerminals();
  await app.openProject();
  await app.say(world.script({ text: 'Earlier.' }));
  await expect(app.conversation).toContainText('Earlier.');
  await app.expectIdle();
  await app.choose(/Actions/i, 'Move to its own terminal');
  await expect(app.screen).toContainText('Earlier.');
  await page.reload();
  await expect(app.screen).toContainText('Earlier.');
  await app.button('Back to the chat').click();
  await app.say(world.script({ text: 'Back.' }));
  await expect(app.conversation).toContainText('Back.');
});

test("Settings shows each agent's version and state, and opens its own login", async ({ app, page, world }) => {
  world.env.GEMINI_API_KEY = undefined;
  await world.restart();
  await app.open('/settings');
  const row = (name) => page.getByRole('listitem').filter({ hasText: new RegExp(`^${name}`) });
  await expect(row('Codex')).toContainText(/Version \d+\.\d+.*Ready/);
  await expect(row('Gemini CLI')).toContainText('Not logged in', { timeout: 60_000 });
  await app.button('Log in', row('Codex')).click();
  await expect(app.screen).toContainText('Codex');
  await app.button('Close').click();
  await app.button('Add an agent').click();
  await page.getByLabel('Name').fill('Mine');
  await page.getByLabel('Command').fill('"no such" --acp');
  await app.button('Add').click();
  await expect(app.dialog).toContainText('"no such" is not a program');
});
