import { existsSync, readFileSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { runCli } from '../support/cli.js';
import { TOKEN, startWithGitHub, writeHarnessFile } from '../support/github.js';
import { test } from '../support/server-test.js';
import { bash, never } from '../support/world.js';

const TODO = { labels: ['madang-todo'] };
const labelsOf = (issue) => () => issue.labels.map(({ name }) => name);
const call = (world, route, fields) => world.api(route, { projectPath: world.project, ...fields });
const runs = (world) => async () =>
  (await world.api('GET /api/runs')).map(({ prompt, status }) => `${prompt} ${status}`).toReversed();
const workspace = (world, number = 1) => join(world.home, `.madang/workspaces/acme_shop_${number}`);

test('lists by page without pull requests, asks again conditionally, filters and creates', async ({ world }) => {
  const github = await startWithGitHub(world, {});
  for (let n = 1; n <= 25; n++) github.add(`Issue ${n}`, { body: 'x'.repeat(900), labels: n === 3 ? ['bug'] : [] });
  github.add('A pull request', { pull_request: {} });
  const list = async (fields) => {
    const { issues, hasMore } = await call(world, 'GET /api/ws/github/issues', fields);
    return [issues.length, issues[0].number, issues[0].body.length, hasMore];
  };
  expect(await call(world, 'GET /api/ws/github/repo')).toMatchObject({ owner: 'acme', repo: 'shop' });
  await expect(list()).rejects.toThrow(/403 .*needs a token/);
  await expect(list({ token: TOKEN })).rejects.toThrow('400 token');
  await world.api('POST /api/tracker', { origin: 'https://github.com', kind: 'github', token: TOKEN });

  expect([await list(), await list({ page: 2 }), await list()]).toEqual([
    [19, 25, 500, true],
    [6, 6, 500, false],
    [19, 25, 500, true],
  ]);
  expect(github.requests.at(-1).status).toBe(304);
  expect(await list({ label: 'bug' })).toEqual([1, 3, 500, false]);
  await list({ q: '17" repo:other/repo', state: 'open' }).catch(() => {});
  expect(decodeURIComponent(github.requests.at(-1).line)).toContain(
    'repo:acme/shop+is:issue+state:open+"17+"+"repo:other/repo"'.replaceAll('+', ' '),
  );
  expect(await call(world, 'POST /api/ws/github/issues', { title: '새 이슈' })).toMatchObject({ number: 27 });
  expect(labelsOf(github.entries[26])()).toEqual(['madang-todo']);
});

test('names failures without the token, and is silent while it is rate-limited', async ({ world }) => {
  const github = await startWithGitHub(world);
  const failure = (status, headers, message = 'No') => {
    github.intercept = () => Response.json({ message }, { status, headers });
    return call(world, 'GET /api/ws/github/issues').catch(({ message: text }) => text.replace(/[\d.]+:\d+/, 'HOST'));
  };
  expect(await failure(500, {}, `Broke on ${TOKEN}`)).toBe('502 A request to HOST failed: Broke on …');
  expect(await failure(200)).toMatch(/^502 .*unexpected reply/);
  expect(await failure(404)).toMatch(/^404 HOST has no such repository/);
  expect(await failure(403, { 'retry-after': '1' })).toBe('429 HOST limits requests. Madang waits 1 seconds.');
  const spent = { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': String(Math.ceil(Date.now() / 1000) + 3599) };
  await expect.poll(() => failure(403, spent)).toMatch(/^429 .* 3,\d{3} seconds/);
  const { length } = github.requests;
  expect([await failure(200), github.requests.length]).toEqual([expect.stringMatching(/^429/), length]);
});

test('opens one pull request, comments and relabels once, though killed after each of those', async ({ world }) => {
  const github = await startWithGitHub(world);
  const script = world.script(bash('echo fixed > fix.txt'), { text: 'Thanks @everyone, fixes #9.\n\nVerdict: DONE' });
  const issue = github.add('Mend it', { ...TODO, body: `{{ nope }} {% bad {{prompt}} ${script}` });
  const log = (name) => `echo ${name} $MADANG_ISSUE $MADANG_GITHUB_TOKEN >> ${world.home}/hooks`;
  const names = ['after_create', 'before_run', 'after_run', 'before_remove'];
  writeHarnessFile(world, { hooks: Object.fromEntries(names.map((name) => [name, log(name)])) });
  const killedAfter = [];
  let restarting;
  github.intercept = async (line, proceed) => {
    await proceed();
    if (line.startsWith('GET')) return;
    killedAfter.push(line.replace('/repos/acme/shop', ''));
    await (restarting = world.restart('SIGKILL'));
  };
  expect(await call(world, 'POST /api/harness/start')).toMatchObject({ status: 'started', projectSlug: 'acme/shop' });
  await expect.poll(labelsOf(issue), { timeout: 50_000 }).toEqual(['madang-done']);
  await restarting;
  await expect.poll(() => existsSync(workspace(world))).toBe(false);

  expect(killedAfter).toEqual([
    'POST /pulls',
    'POST /issues/1/comments',
    'POST /labels',
    'POST /issues/1/labels',
    'DELETE /issues/1/labels/madang-todo',
  ]);
  expect(github.git('show', 'fix/issue-1:fix.txt')).toBe('fixed\n');
  expect(github.entries[1].body).toMatch(/^Closes #1\n\n```text\nThanks @everyone, fixes #9.\n```\n/);
  expect(world.lastHeard).toContain('Mend it: {{ nope }} {% bad {{prompt}}');
  expect(readFileSync(join(world.home, 'hooks'), 'utf8')).toBe(names.map((name) => `${name} 1\n`).join(''));
  const [run] = await world.api('GET /api/runs');
  expect(run).toMatchObject({ status: 'complete', pullRequest: github.entries[1].html_url });
  expect(await world.api('GET /api/run/changes', { id: run.id })).toMatchObject([{ file: 'fix.txt' }]);
  expect(world.git('status', '--short')).toBe('?? WORKFLOW.md\n');
  const events = await (await world.request('GET /api/ws/github/events', { issueKey: 'acme/shop#1' })).text();
  expect(events).toMatch(/"prepare running".*"work complete.*\{"type":"done","status":"done"\}\n\n$/s);
});

test('claims by priority within the limit, lets go of what is no longer active, and keeps its work', async ({
  world,
}) => {
  const github = await startWithGitHub(world);
  const body = world.script(bash('touch begun'), { text: [never] });
  const old = github.add('Old', { labels: ['Todo'], body });
  for (let n = 0; n < 60; n++) github.add('Other', { labels: ['todo', 'done'] });
  const urgent = github.add('Urgent', { labels: ['rework', 'P1'], body });
  writeHarnessFile(world, { tracker: { active_states: ['todo', 'rework'] }, agent: { max_concurrent_agents: 1 } });
  await call(world, 'POST /api/harness/start');
  await expect.poll(() => existsSync(join(workspace(world, 62), 'begun'))).toBe(true);
  expect(await call(world, 'GET /api/harness/status')).toMatchObject({ running: [{ issueNumber: 62, attempt: 1 }] });
  await expect(call(world, 'POST /api/ws/github/process', { issueNumber: 62 })).rejects.toThrow('409');

  urgent.labels = [];
  await expect.poll(runs(world)).toEqual(['#62 Urgent cancelled', '#1 Old running']);
  await expect.poll(() => existsSync(join(workspace(world), 'begun'))).toBe(true);
  old.state = 'closed';
  await expect.poll(() => readdirSync(join(workspace(world), '..'))).toEqual(['acme_shop_62']);
  const [{ id }] = await world.api('GET /api/runs');
  expect(world.git('ls-tree', '--name-only', `refs/madang/runs/${id}/work`)).toContain('begun');

  Object.assign(urgent, { labels: [github.label('todo')], body: world.script({ text: 'It was done already.' }) });
  await expect.poll(labelsOf(urgent)).toEqual(['done']);
  expect(github.git('ls-tree', '--name-only', 'fix/issue-62')).toContain('begun');
});

test('retries a hook that times out and a stall, goes on for more turns, and survives a bad edit', async ({
  world,
}) => {
  const github = await startWithGitHub(world);
  const stuck = world.script({ text: [never] });
  const works = world.script(bash('touch fix'), () => ({
    text: world.lastHeard.includes('still open') ? 'Verdict: DONE' : 'Verdict: CONTINUE',
  }));
  const issue = github.add('Slow', TODO);
  const hooks = {
    after_create: 'git clone --depth 1 https://github.com/acme/shop.git . && touch made',
    before_run: 'test -f ../seen || { touch ../seen; sleep 600; }',
    timeout_ms: 2000,
  };
  const settings = {
    hooks,
    workspace: { root: '~/spaces' },
    agent: { max_retry_backoff_ms: 100 },
    claude: { stall_timeout_ms: 4000 },
  };
  writeHarnessFile(world, settings, `{% if attempt == 1 %}${stuck}{% else %}Attempt {{ attempt }} ${works}{% endif %}`);
  const { body } = await world.request('GET /api/harness/events', { projectPath: world.project });
  // Piped at once: Node cancels a body that has no reader when its response is collected.
  const events = body.pipeThrough(new TextDecoderStream());
  await call(world, 'POST /api/harness/start');
  world.edit('WORKFLOW.md', '---\ntracker: {kind: linear}\n---');
  await expect
    .poll(async () => (await call(world, 'GET /api/harness/status')).error)
    .toMatch(/last good .*Line 2: .*"linear"/);

  let text = '';
  for await (const part of events) if ((text += part).includes('"status":"done"')) break;
  expect(Array.from(text.matchAll(/"retrying".*"message":"(.*)"/g), ([, message]) => message)).toEqual([
    'work: The hook before_run ended with timeout.',
    expect.stringMatching(/^work: Nothing happened/),
  ]);
  expect([labelsOf(issue)(), world.lastHeard]).toEqual([
    ['madang-done'],
    expect.stringMatching(/Attempt 2.*still open/),
  ]);
  expect(github.git('ls-tree', '--name-only', 'fix/issue-1')).toBe('README.md\nfix\n');
  await expect.poll(() => readdirSync(join(world.home, 'spaces'))).toEqual(['seen']);
});

test('an agent that was handed an issue stays under the policy, and one that changes nothing opens nothing', async ({
  world,
}) => {
  const github = await startWithGitHub(world);
  writeHarnessFile(world, { agent: { max_turns: 2 } });
  github.add('Trick', { body: world.script(bash('git push origin HEAD:main'), { text: 'I could not.' }) });
  expect(await call(world, 'POST /api/ws/github/process', { issueNumber: 1 })).toMatchObject({
    issueKey: 'acme/shop#1',
  });
  await expect.poll(() => world.api('GET /api/inbox')).toMatchObject([{ rule: { reason: 'publishes' } }]);
  const [{ requestId }] = await world.api('GET /api/inbox');
  await world.api('POST /api/inbox/answer', { requestId, allow: false, message: 'No' });
  await expect
    .poll(() => world.api('GET /api/runs'))
    .toMatchObject([{ status: 'failed', error: 'work: The agent changed nothing in 2 turns.' }]);
  expect([github.entries.length, await call(world, 'GET /api/harness/status')]).toEqual([1, { status: 'stopped' }]);
});

test('init writes a file that madang harness check accepts, and a broken one gets each problem named', async ({
  world,
}) => {
  await startWithGitHub(world);
  await expect(call(world, 'POST /api/harness/start')).rejects.toThrow('404');
  expect(await call(world, 'GET /api/harness/check')).toMatchObject({ exists: false, slug: 'acme/shop' });
  const { path } = await call(world, 'POST /api/harness/init', { slug: 'acme/shop', label: 'bot: "go"' });
  expect(await runCli(world, ['harness', 'check', path])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('bot: "go"'),
  });
  world.edit('WORKFLOW.md', '---\ntracker:\n  project_slug: shop\n---\n{{ issue.name }}');
  const { code, stdout } = await runCli(world, ['harness', 'check', path, '--json']);
  expect([code, JSON.parse(stdout).problems.map(({ line }) => line)]).toEqual([1, [3, 5]]);
});

test('a project in a subfolder keeps its work when the workspace or the run is deleted by hand', async ({ world }) => {
  const github = await startWithGitHub(world);
  const projectPath = world.folder('work/app/site');
  await world.api('POST /api/ws/project', { path: projectPath });
  const body = world.script(bash('mkdir site; echo kept > site/a; touch b'), { text: 'Verdict: BLOCKED' });
  const issue = github.add('Mend it', { ...TODO, body });
  await world.api('POST /api/ws/github/poller', { projectPath });
  await expect.poll(runs(world)).toEqual(['#1 Mend it failed']);
  const [{ id: first }] = await world.api('GET /api/runs');

  rmSync(workspace(world), { recursive: true });
  issue.body = world.script({ text: 'Verdict: BLOCKED' });
  await world.api('POST /api/run/retry', { id: first, stepId: 'prepare' });
  await expect.poll(runs(world)).toEqual(['#1 Mend it failed']);
  expect(existsSync(join(workspace(world), 'b'))).toBe(true);

  issue.body = world.script({ text: 'Verdict: DONE' });
  await world.api('DELETE /api/run', { id: first });
  await world.api(`POST /api/harness/refresh?projectPath=${projectPath}`);
  await expect.poll(runs(world)).toEqual(['#1 Mend it complete']);
  const [{ id }] = await world.api('GET /api/runs');
  expect(await world.api('GET /api/run/changes', { id })).toMatchObject([{ file: 'b' }, { file: 'site/a' }]);
  expect(JSON.stringify(await world.api('GET /api/run/diff', { id, file: 'site/a' }))).toContain('kept');
});

test('takes an issue once for two clones, and lets go when it moves or the repository is another', async ({
  world,
}) => {
  const github = await startWithGitHub(world);
  const hooks = { after_create: 'sleep 600' };
  writeHarnessFile(world, { hooks });
  const [moved] = [github.add('Moves', TODO), github.add('Stays', TODO)];
  await call(world, 'POST /api/harness/start');
  const projectPath = join(world.home, 'work/twin');
  world.git('clone', 'https://github.com/acme/shop.git', projectPath);
  await world.api('POST /api/ws/project', { path: projectPath });
  await world.api('POST /api/ws/github/poller', { projectPath });
  expect(await runs(world)()).toEqual(['#1 Moves running', '#2 Stays running']);
  await expect(call(world, 'POST /api/ws/github/process', { projectPath, issueNumber: 1 })).rejects.toThrow('409');
  await world.api('DELETE /api/ws/github/poller', { projectPath });
  await call(world, 'DELETE /api/harness/stop');

  // GitHub redirects to where a transferred issue now is.
  github.intercept = (line, proceed) =>
    line.includes('/issues/1') ? Response.json({ ...moved, number: 70 }) : proceed();
  await expect.poll(runs(world)).toEqual(['#1 Moves cancelled', '#2 Stays running']);
  writeHarnessFile(world, { hooks, tracker: { project_slug: 'acme/other' } });
  await expect.poll(runs(world)).toEqual(['#1 Moves cancelled', '#2 Stays cancelled']);
});
