import { startDemo } from '../../demo/demo.ts';
import { App, PHONE, expect, test } from '../support/browser-test.js';
import { Transcript } from '../support/transcript.js';
import { bash, use } from '../support/world.js';

test('a deep link asks for the token, then opens; logging out ends it', async ({ app, page, context, world }) => {
  const chat = new Transcript(world.project).turns(1).save(world.home);
  await page.goto(`${world.server.url}/session/${chat.id}`);
  await page.getByLabel('Link or token').fill('wrong');
  await app.button('Log in').click();
  await expect(page.getByRole('alert')).toContainText('That is not the token of this server.');
  await app.expectAccessible();
  await page.getByLabel('Link or token').fill(` ${world.server.link} `);
  await app.button('Log in').click();
  await expect(app.conversation).toContainText('Answer 1');
  expect(JSON.stringify(await context.storageState())).not.toContain(world.server.token);
  expect(await page.evaluate(() => document.cookie)).toBe('');

  await page.getByRole('link', { name: 'Settings' }).click();
  await app.button('Log out').click();
  await expect(page.getByLabel('Link or token')).toBeVisible();
});

test('the palette reaches conversations, their actions and the theme by keyboard', async ({ app, page, world }) => {
  new Transcript(world.project).user('Plant the garden').assistant('Planted.').save(world.home, 1000);
  for (let n = 0; n < 9; n++) new Transcript(world.project).turns(1).save(world.home);
  await app.open();
  await expect(page.getByText('Nothing is waiting')).toBeVisible();
  async function run(typed, found) {
    await page.keyboard.press('Control+k');
    await page.getByRole('combobox').fill(typed);
    await expect(page.getByRole('option', { selected: true })).toContainText(found);
    await page.keyboard.press('Enter');
  }
  await run('GARDEN', 'Plant the garden');
  await expect(app.conversation).toContainText('Planted.');
  await run('dark', 'Theme: Dark');
  const expectDark = () => expect(page.locator('body')).toHaveCSS('background-color', 'rgb(22, 22, 21)');
  await expectDark();
  await page.reload();
  await expectDark();
  await expect(app.conversation).toBeVisible();
  await run('rename', 'Rename');
  await expect(page.getByRole('textbox', { name: 'Title' })).toBeFocused();
});

test.describe(() => {
  test.use({ locale: 'ko-KR' });
  test("follows the browser's language, switches, and translates the server's errors", async ({ app, page }) => {
    await app.open();
    await expect(page.getByText('Madang에 오신 것을 환영합니다')).toBeVisible();
    await app.choose('언어', '简体中文');
    await expect(page.getByText('欢迎使用 Madang')).toBeVisible();
    await app.choose('语言', '日本語');
    await page.reload();
    await expect(page.locator('html')).toHaveAttribute('lang', 'ja');
    await app.button('プロジェクトを追加', page.getByRole('main')).click();
    await page.getByRole('textbox').fill('/etc');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('alert')).toContainText('システムフォルダー');
  });
});

for (const [name, device] of Object.entries({
  'a desktop in light': {},
  'a phone in dark': { ...PHONE, colorScheme: 'dark' },
})) {
  test.describe(() => {
    test.use(device);
    test(`every view is accessible and fits ${name}`, async ({ app, page, world }) => {
      const file = world.write('work/app/a.js', 'const a = 1; // one\n');
      const text = `| a | b |\n|---|---|\n| 1 | 2 |\n\n\`\`\`js\nlet long = '${'x'.repeat(200)}';\n\`\`\``;
      const edit = use('Edit', { file_path: file, old_string: 'a = 1', new_string: 'b = "two"' });
      await app.openProject();
      await app.say(world.script({ think: 'Hm.', text, ...use('Read', { file_path: file }) }, edit, bash('touch b')));
      await expect(app.button('Allow')).toBeEnabled();
      await expect(app.button('Allow')).toBeInViewport({ ratio: 1 });
      await expect(app.button('Stop')).toBeInViewport({ ratio: 1 });
      await app.expectAccessible();
      for (const [path, shown] of [
        ['/', 'Allow'],
        ['/settings', 'Log out'],
      ]) {
        await page.goto(world.server.url + path);
        await expect(app.button(shown)).toBeEnabled();
        await app.expectAccessible();
      }
      await page.keyboard.press('Control+k');
      await expect(page.getByRole('option').first()).toBeVisible();
      await app.expectAccessible();
    });
  });
}

test.describe(() => {
  test.use(PHONE);
  test('on a phone the sidebar is a drawer, Enter makes a line, and Send stays above the keyboard', async ({
    app,
    page,
    world,
  }) => {
    new Transcript(world.project).turns(20).save(world.home);
    await app.open();
    await app.button('Sidebar').tap();
    await app.sidebar.getByRole('link', { name: 'Question 1' }).tap();
    await expect(app.sidebar).toBeHidden();
    await app.composer.fill('One');
    await app.composer.press('Enter');
    await expect(app.composer).toHaveValue('One\n');
    await expect(app.composer).toHaveCSS('font-size', '16px');
    await page.setViewportSize({ width: 390, height: 420 });
    await expect(app.button('Send')).toBeInViewport({ ratio: 1 });
    await app.button('Send').tap();
    await expect(page.getByText('Default reply.')).toBeInViewport();
  });
});

test('the demo is labelled, and its waiting edit really fixes the sample project', async ({ page }) => {
  const demo = await startDemo();
  try {
    const app = await new App(page, demo).open();
    await expect(page.getByRole('complementary', { name: 'Demo' })).toBeVisible();
    await expect(page.getByRole('region', { name: 'Ready to review' })).toContainText(/brewing timer.*Check passed/);
    await app.sidebar.getByRole('link', { name: 'Fix the failing' }).click();
    await app.button('Allow', page.getByRole('region', { name: 'Allow Edit?' })).click();
    await app.button('Allow', page.getByRole('region', { name: 'Allow Bash?' })).click();
    await expect(app.conversation).toContainText('Both tests pass now.');
    await app.expectIdle();
    await app.say('hello');
    await expect(app.conversation).toContainText('the model only follows a script');
  } finally {
    await demo.close();
  }
});
