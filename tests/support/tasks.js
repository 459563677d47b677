import { execFileSync } from 'node:child_process';
import { existsSync, globSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'vitest';

export async function allowUntilDone(client) {
  for (let frame; (frame = await client.next('done', 'permission_request')).type !== 'done';)
    client.send({ type: 'permission_response', requestId: frame.requestId, allow: true });
}

/** A conversation's workspace as a test drives it. */
export class TestTask {
  /** Resolves once its first turn has ended. `files` are then written there by hand. */
  static async start(world, prompt, files = {}, fields = {}) {
    const { client, sessionId } = await world.chat(prompt, { workspace: 'new', ...fields });
    await allowUntilDone(client);
    const all = await world.api('GET /api/workspaces', { projectPath: fields.projectPath ?? world.project });
    const task = TestTask.of(world, {
      ...all.find(({ sessionIds }) => sessionIds.includes(sessionId)),
      client,
      sessionId,
    });
    for (const [file, content] of Object.entries(files)) task.edit(file, content);
    return task;
  }

  static of(world, fields) {
    return Object.assign(new TestTask(), fields, { world });
  }

  edit(file, content) {
    mkdirSync(dirname(join(this.path, file)), { recursive: true });
    writeFileSync(join(this.path, file), content);
  }

  text(file) {
    return readFileSync(join(this.path, file), 'utf8');
  }

  git(...args) {
    return execFileSync('git', args, { cwd: this.path, env: this.world.env, encoding: 'utf8', stdio: 'pipe' });
  }

  read() {
    return this.world.api('GET /api/workspace', { id: this.id });
  }

  /** As the list has it, which starts no check. */
  async listed() {
    return (await this.world.api('GET /api/workspaces', { landed: 1000 })).find(({ id }) => id === this.id);
  }

  do(action, fields) {
    return this.world.api(`POST /api/workspace/${action}`, { id: this.id, ...fields });
  }

  async until(holds) {
    let task;
    await expect.poll(async () => holds((task = await this.listed())) || task, { timeout: 55_000 }).toBe(true);
    return task;
  }

  /** Waits until its landing has ended, one way or the other. */
  settled() {
    return this.until(({ state, rounds }) => rounds === undefined && state !== 'working');
  }

  async land(fields) {
    await this.do('land', fields);
    const task = await this.settled();
    expect(task.refusal).toBeUndefined();
    return task;
  }

  async refusal(fields) {
    await this.do('land', fields);
    return (await this.settled()).refusal;
  }

  async say(prompt) {
    this.client.send({ type: 'chat', sessionId: this.sessionId, prompt });
    await allowUntilDone(this.client);
  }
}

/** An agent that does nothing at first, and `mend` when its work comes back. */
export const mending = (world, mend) =>
  world.script((heard) => (JSON.stringify(heard).includes('could not land') ? mend : { text: 'Done.' }));

export const setCheck = (world, check, fields) =>
  world.api('POST /api/workspace/settings', { projectPath: world.project, check, ...fields });

/** The worktrees, refs and projects beyond the project's own. */
export async function leftBehind(world) {
  const worktrees = world
    .git('worktree', 'list', '--porcelain')
    .match(/^worktree .*/gm)
    .slice(1);
  const refs = world.git('for-each-ref', '--format=%(refname)', 'refs/heads/madang', 'refs/madang').split('\n');
  const projects = (await world.api('GET /api/ws/projects', { workspaces: true })).map(({ path }) => path);
  const folders = globSync(join(world.home, '.madang/worktrees/*'));
  return [...worktrees, ...refs, ...projects, ...folders].filter((each) => each && each !== world.project);
}

/** The text of every file under a folder. */
export function textsIn(folder) {
  const entries = existsSync(folder) ? readdirSync(folder, { recursive: true, withFileTypes: true }) : [];
  return entries.flatMap((entry) => (entry.isFile() ? readFileSync(join(entry.parentPath, entry.name), 'utf8') : []));
}

export const textsInTrash = (world) => textsIn(join(world.home, '.madang/trash'));
