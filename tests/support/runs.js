import { expect } from 'vitest';

/** A run as a test drives it. */
export class TestRun {
  /** `tasks` makes a workflow; or give `workflow`, a name, among the fields. */
  static async start(world, tasks, fields = {}) {
    const text = tasks && JSON.stringify({ name: 'test', tasks });
    const { id } = await world.api('POST /api/runs', {
      projectPath: world.project,
      prompt: 'The goal',
      text,
      ...fields,
    });
    return Object.assign(new TestRun(), { world, id });
  }

  read() {
    return this.world.api('GET /api/run', { id: this.id });
  }

  do(action, fields) {
    return this.world.api(`POST /api/run/${action}`, { id: this.id, ...fields });
  }

  async until(holds) {
    let run;
    await expect
      .poll(async () => (await holds((run = await this.read()))) || run, { timeout: 55_000, interval: 50 })
      .toBe(true);
    return run;
  }

  /** Waits until it no longer runs. */
  async end(status = 'complete') {
    const run = await this.until((now) => now.status !== 'running');
    expect([run.status, status === 'complete' && run.error]).toEqual([status, status === 'complete' && undefined]);
    return run;
  }

  async request() {
    const { requests, error } = await this.until((run) => run.requests.length > 0 || run.status === 'failed');
    expect(requests, error).not.toEqual([]);
    return requests[0];
  }

  /** A string picks an option of a question. */
  async answer(given) {
    const request = await this.request();
    const answer = typeof given === 'string' ? { allow: true, answers: { any: given } } : given;
    await this.world.api('POST /api/inbox/answer', { requestId: request.requestId, ...answer });
    return request;
  }

  /** The files of its branch, with their text. */
  async files() {
    const { base, branch = base } = await this.end();
    const names = this.world.git('ls-tree', '-r', '--name-only', branch).trim().split('\n');
    return Object.fromEntries(names.map((name) => [name, this.world.git('show', `${branch}:${name}`)]));
  }
}

export const command = (id, line, dependsOn, fields) => ({ id, type: 'command', command: line, dependsOn, ...fields });
export const agentStep = (id, promptTemplate, dependsOn, fields) => ({
  id,
  type: 'implement',
  promptTemplate,
  dependsOn,
  ...fields,
});
export const trailOf = ({ visits }) =>
  visits.map(({ stepId, status, verdict }) => `${stepId} ${status === 'complete' ? verdict : status}`);

/** A repository in which any command may run. */
export async function addOpenRepository(world, files = { 'README.md': 'Hello\n' }) {
  await world.addRepository(files);
  await world.api('POST /api/policy/rule', { verdict: 'allow', kind: 'command', pattern: '*' });
}
