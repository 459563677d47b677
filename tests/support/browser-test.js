import { AxeBuilder } from '@axe-core/playwright';
import { test as base, expect } from '@playwright/test';
import { World } from './world.js';

export { expect };

export const PHONE = { viewport: { width: 390, height: 780 }, isMobile: true, hasTouch: true };

/** The app in one tab, used as a person would use it. */
export class App {
  constructor(page, world) {
    this.page = page;
    this.world = world;
    this.composer = page.getByRole('textbox', { name: 'Message', exact: true });
    this.conversation = page.getByRole('region', { name: 'Conversation', exact: true });
    this.sidebar = page.getByRole('navigation', { name: 'Sidebar' });
    this.dialog = page.getByRole('dialog');
    this.screen = page.locator('.xterm-rows');
  }

  /** Logs in with the printed link, then goes to `path`. */
  async open(path) {
    const { link, url } = this.world.server;
    // This takes the link's cookie without drawing Home, which is a good part of a short test.
    if (path) await this.page.request.get(link, { maxRedirects: 0 });
    await this.page.goto(path ? url + path : link);
    return this;
  }

  /** Opens a new conversation in the world's project. */
  async openProject(search = '') {
    const { project } = await this.world.api('POST /api/ws/project', { path: this.world.project });
    return this.open(`/project/${project.id}${search}`);
  }

  button(name, within = this.page) {
    return within.getByRole('button', { name, exact: true });
  }

  async choose(menu, item) {
    await (
      typeof menu === 'string' || menu instanceof RegExp ? this.button(menu, this.page.getByRole('main')) : menu
    ).click();
    await this.page.locator('[role^=menuitem]').filter({ hasText: item }).click();
  }

  async say(text) {
    await this.composer.fill(text);
    await this.composer.press('Control+Enter');
  }

  async showTab(name) {
    await this.button(name, this.page.getByRole('navigation', { name: 'Views' })).click();
  }

  async typeAtEnd(fileName, text) {
    await this.page.getByRole('textbox', { name: `Text of ${fileName}` }).focus();
    await this.page.keyboard.press('Control+End');
    await this.page.keyboard.type(text);
  }

  /** With the keyboard, or through a phone's field. */
  async runCommand(command, byField = false) {
    await expect(this.screen).toContainText(/[$#] /);
    await this.page.getByRole('textbox', { name: byField ? 'Type a command' : 'Terminal input' }).focus();
    await this.page.keyboard.type(`${command}\n`);
  }

  async expectIdle() {
    await expect(this.button('Send')).toBeVisible();
  }

  /** No serious fault for assistive technology, and nothing wider than the screen. */
  async expectAccessible() {
    const axe = new AxeBuilder({ page: this.page }).options({ resultTypes: ['violations'] });
    // This mode saves opening a second page, but cannot look into a sandboxed frame.
    const { violations } = await axe.setLegacyMode(this.page.frames().length === 1).analyze();
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)).toEqual([]);
    expect(await this.page.locator('#root').evaluate((root) => root.scrollWidth - root.clientWidth)).toBe(0);
  }
}

/** Every test also fails on a page error, a logged server error or a request to another host. */
export const test = base.extend({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads fixture names from this pattern.
  world: async ({}, provide) => {
    const world = await World.create();
    await provide(await world.start());
    await world.close();
    expect(world.server.stderr()).toBe('');
  },
  app: async ({ page, context, world }, provide) => {
    const faults = [];
    context.on('weberror', (error) => faults.push(error.error().stack));
    context.on(
      'console',
      (message) => message.text().includes('Content Security Policy') && faults.push(message.text()),
    );
    context.on(
      'request',
      (request) => /^https?:\/\/(?!127\.0\.0\.1:|madang\.test:)/.test(request.url()) && faults.push(request.url()),
    );
    await provide(new App(page, world));
    expect(faults).toEqual([]);
  },
});
