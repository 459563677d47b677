import { once } from 'node:events';
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { drawOutline } from '../../src/server/processes/definitions.ts';
import { Outline } from '../../src/server/processes/outline.ts';
import { hasSandbox, messageOf, tell } from '../support/assistant.js';
import { EXPENSES } from '../support/panels.js';
import { PASSWORD, Teammate, cookieOf, withoutLogin } from '../support/people.js';
import { startProvider } from '../support/provider.js';
import { test } from '../support/server-test.js';
import { bash, never, use } from '../support/world.js';

const logIn = (world, input) => withoutLogin(world, 'POST /api/login/member', input);
const problemOf = async (response) => (await response).headers.get('madang-problem');
const waitingFor = async (person) => {
  await expect.poll(async () => (await person.api('GET /api/inbox')).length).toBe(1);
  return (await person.api('GET /api/inbox'))[0];
};
const auditOf = async (world) => (await world.api('GET /api/audit')).toReversed();

test('an invitation works once, a password is checked however the email is typed, and wrong tries run out', async ({
  madang,
}) => {
  expect(await problemOf(withoutLogin(madang, 'GET /api/server'))).toBe('needsLogin');
  const invite = (email) => madang.api('POST /api/person', { name: 'Buyer', email });
  const [first, { code, person }] = [await invite('buyer@example.com'), await invite(' Buyer <BUYER@example.com> ')];
  expect(person).toMatchObject({ id: first.person.id, state: 'invited', role: 'member' });
  expect(await problemOf(withoutLogin(madang, 'GET /api/server'))).toBe('needsPassword');
  expect(await problemOf(logIn(madang, { invitation: first.code, password: PASSWORD }))).toBe('usedInvitation');
  expect(await problemOf(logIn(madang, { email: person.email, password: '' }))).toBe('wrongPassword');
  expect(await problemOf(logIn(madang, { invitation: code, password: 'short' }))).toBe('shortPassword');
  const both = await Promise.all([1, 2].map(() => logIn(madang, { invitation: code, password: PASSWORD })));
  expect(both.map(({ status }) => status).toSorted()).toEqual([200, 403]);

  const buyer = new Teammate(madang, {
    cookie: cookieOf(await logIn(madang, { email: 'Buyer@Example.com ', password: PASSWORD })),
  });
  const phone = new Teammate(madang, { cookie: cookieOf(both.find(({ ok }) => ok)) });
  expect((await buyer.api('GET /api/server')).me).toEqual({ id: person.id, name: 'Buyer', role: 'member' });
  await expect(madang.api('POST /api/me', { name: 'buyer ' })).rejects.toThrow('already called');
  await expect(buyer.api('POST /api/me', { password: `${PASSWORD}!`, oldPassword: 'wrong' })).rejects.toThrow(
    'current password',
  );
  await buyer.api('POST /api/me', { password: `${PASSWORD}!`, oldPassword: PASSWORD });
  expect([(await buyer.request('GET /api/server')).status, (await phone.request('GET /api/server')).status]).toEqual([
    200, 401,
  ]);

  const tries = await Promise.all(
    Array.from({ length: 14 }, () => logIn(madang, { email: person.email, password: 'a guess' })),
  );
  expect(tries.filter(({ status }) => status === 429)).toHaveLength(4);
  expect((await logIn(madang, { email: person.email, password: `${PASSWORD}!` })).status).toBe(429);
  expect((await logIn(madang, { invitation: (await invite(person.email)).code, password: PASSWORD })).ok).toBe(true);
  expect((await logIn(madang, { email: person.email, password: PASSWORD })).ok).toBe(true);
  const guesses = [];
  for (let count = 0; count < 100; count++)
    guesses.push((await logIn(madang, { invitation: 'guess', password: PASSWORD })).status);
  expect([guesses[0], guesses.at(-1)]).toEqual([403, 429]);

  const stored = readdirSync(join(madang.home, '.madang')).filter((name) => name.startsWith('madang.db'));
  for (const name of stored)
    expect(readFileSync(join(madang.home, '.madang', name), 'latin1')).not.toMatch(new RegExp(`${PASSWORD}|${code}`));
});

test('OpenID Connect: an invitation binds an account, and no other gets in', async ({ madang }) => {
  const returnUrl = `${madang.server.url}/login`;
  const provider = await startProvider(madang, returnUrl);
  await expect(
    madang.api('POST /api/login-provider', { ...provider.client, issuer: `${provider.client.issuer}/none` }),
  ).rejects.toThrow('502');
  await madang.api('POST /api/login-provider', provider.client);
  expect(JSON.stringify([await madang.api('GET /api/login-provider'), await auditOf(madang)])).not.toContain(
    provider.client.secret,
  );
  const wrongSecret = () => madang.api('POST /api/login-provider', { ...provider.client, secret: 'wrong' });
  const invite = (name) => madang.api('POST /api/person', { name, email: `${name}@example.com` });
  const { code, person } = await invite('buyer');
  expect(await problemOf(withoutLogin(madang, 'GET /api/server'))).toBe('needsProvider');

  async function leave(account, invitation) {
    const { url, attempt } = await (
      await withoutLogin(madang, 'POST /api/login/provider', { returnUrl, invitation })
    ).json();
    return { attempt, query: await provider.logIn(url, account) };
  }
  const comeBack = async (away) => withoutLogin(madang, 'POST /api/login/return', await away);
  expect(await problemOf(comeBack(leave('one')))).toBe('notInvited');
  expect((await comeBack(leave('one', code))).ok).toBe(true);
  await madang.api('POST /api/vault/rotate');
  const away = await leave('one');
  expect(await problemOf(comeBack({ ...away, attempt: (await leave('one')).attempt }))).toBe('providerFailed');
  expect(await problemOf(comeBack({ ...away, attempt: 'made up' }))).toBe('staleAttempt');
  const buyer = new Teammate(madang, { cookie: cookieOf(await comeBack(away)) });
  expect((await buyer.api('GET /api/server')).me.id).toBe(person.id);
  expect(await problemOf(comeBack(away))).toBe('providerFailed');
  expect(await problemOf(comeBack(leave('two')))).toBe('notInvited');
  expect(await problemOf(comeBack(leave('one', (await invite('taster')).code)))).toBe('accountTaken');
  await madang.api('DELETE /api/person', person);
  expect(await problemOf(comeBack(leave('one')))).toBe('notInvited');
  await wrongSecret();
  expect(await problemOf(comeBack(leave('one')))).toBe('wrongClient');
});

test('removing someone ends their sockets, streams and agents at once, and their work passes on', async ({ world }) => {
  await world.withBuiltin().start();
  const [buyer, taster] = [await Teammate.join(world, 'Buyer'), await Teammate.join(world, 'Taster')];
  const [panel, folder] = [
    await buyer.api('POST /api/panel', EXPENSES),
    await buyer.api('POST /api/folder', { name: 'Tea' }),
  ];
  const { runId } = await taster.api('POST /api/handover', { to: buyer.id, text: 'Order tea' });
  await waitingFor(buyer);
  const { id } = await buyer.api('POST /api/assistant/message', {
    text: `Write ${world.script({ text: ['Beginning', never] })}`,
  });
  await expect.poll(async () => (await buyer.api('GET /api/activity'))[0]?.status).toBe('working');
  const { sessionId } = await messageOf(buyer, id);
  const { code } = await buyer.api('POST /api/devices/pairing');
  const sockets = [await buyer.connect(), await buyer.connect('/ws/files'), await buyer.connect('/ws/document')];
  const stream = await buyer.request('GET /api/run/events', { id: runId });
  const ended = [...sockets.map(({ socket }) => once(socket, 'close')), stream.text().catch(() => {})];
  await expect(world.api('GET /api/ws/session', { sessionId })).rejects.toThrow('404');

  await expect(world.api('DELETE /api/person', { id: 'owner' })).rejects.toThrow('409');
  await world.api('DELETE /api/person', { id: buyer.id });
  await Promise.all(ended);
  expect((await buyer.request('GET /api/server')).status).toBe(401);
  expect((await withoutLogin(world, 'POST /api/login', { token: code })).status).toBe(401);
  expect((await logIn(world, { email: buyer.email, password: PASSWORD })).status).toBe(403);
  await expect.poll(() => world.api('GET /api/activity')).toEqual([]);
  expect((await world.api('GET /api/assistant')).conversations).toMatchObject([{ id: sessionId }]);
  expect(
    (await world.api('GET /api/ws/projects')).find((project) => project.sessions.includes(sessionId)).trusted,
  ).toBe(false);
  expect([await world.api('GET /api/panels'), await world.api('GET /api/folders')]).toMatchObject([
    [{ id: panel.id, right: 'own' }],
    [{ id: folder.id, right: 'own' }],
  ]);
  expect(await waitingFor(world)).toMatchObject({ runId, assignee: 'owner' });
  expect(await taster.api('GET /api/people')).toContainEqual({
    id: buyer.id,
    name: 'Buyer',
    role: 'member',
    state: 'removed',
  });
});

test('a developer shares projects, others only look once it is shared, and a lower role ends the terminal', async ({
  madang,
}) => {
  const [developer, viewer] = [
    await Teammate.join(madang, 'Coder', 'developer'),
    await Teammate.join(madang, 'Guest', 'viewer'),
  ];
  const project = await madang.addProject({ 'a.txt': 'private' });
  const client = await developer.connect();
  client.send({ type: 'chat', projectPath: madang.project, prompt: `Marmalade ${madang.script(bash('touch made'))}` });
  const { requestId, sessionId } = await client.next('permission_request');
  const seen = () =>
    Promise.all([
      viewer.api('GET /api/ws/sessions'),
      viewer.api('GET /api/office').then(({ agents }) => agents),
      viewer.api('GET /api/search', { q: 'marmalade' }).then(({ hits }) => hits),
    ]).then((lists) => lists.map(({ length }) => length));
  await expect.poll(async () => (await madang.api('GET /api/search', { q: 'marmalade' })).hits.length).toBe(1);
  expect([await seen(), await viewer.api('GET /api/office/timeline')]).toEqual([[0, 0, 0], []]);

  const shared = { kind: 'project', id: project.id, person: viewer.id };
  await expect(developer.api('POST /api/share', { ...shared, right: 'edit' })).rejects.toThrow('400');
  await developer.api('POST /api/share', { ...shared, right: 'view' });
  expect(await seen()).toEqual([1, 1, 1]);
  expect(await viewer.api('GET /api/ws/projects')).toMatchObject([{ id: project.id, isViewOnly: true }]);
  expect(await viewer.api('GET /api/inbox')).toEqual([]);
  await expect(viewer.api('GET /api/ws/file', { path: madang.at('a.txt') })).rejects.toThrow('404');
  const watching = await viewer.connect();
  watching.send({ type: 'attach', sessionId });
  await watching.next('permission_request');
  const closed = once(watching.socket, 'close');
  await developer.api('POST /api/share', shared);
  await closed;

  await madang.api('POST /api/inbox/answer', { requestId, allow: true });
  await client.next('done');
  expect((await auditOf(madang)).at(-1)).toMatchObject({
    person: 'owner',
    action: 'allowed',
    subject: 'Bash: touch made',
    sessionId,
  });

  const terminal = once((await developer.connect('/ws/terminal')).socket, 'close');
  await madang.api('PATCH /api/person', { id: developer.id, role: 'member' });
  await terminal;
  expect(await developer.api('GET /api/ws/projects')).toEqual([]);
  await expect(developer.connect('/ws/terminal')).rejects.toThrow('403');
});

test.skipIf(!hasSandbox)(
  "a member's agent is the built-in one, and cannot leave its folder whatever they allow",
  async ({ world }) => {
    const elsewhere = await world.another();
    await world.withBuiltin().start();
    await world.api('POST /api/ws/project', { path: elsewhere.project });
    elsewhere.edit('plan.txt', 'company secret');
    const buyer = await Teammate.join(world, 'Buyer');
    const { sessionId } = await tell(buyer, 'Write hello');
    const [{ path, trusted }] = await buyer.api('GET /api/ws/projects');
    expect(trusted).toBe(false);

    const client = await buyer.connect();
    client.send({ type: 'chat', projectPath: path, agent: 'claude', prompt: 'Hi' });
    expect((await client.next('error')).problem).toBe('beyondRole');
    client.send({ type: 'chat', projectPath: join(path, '../..'), agent: 'builtin', prompt: 'Hi' });
    expect((await client.next('error')).problem).toBe('unseen');

    const token = join(world.home, '.madang/token');
    const run = (command) => use('run_command', { command });
    const fetching = `curl -sS ${world.model.url}`;
    const script = world.script(
      run(
        `cat ${token} ${elsewhere.at('plan.txt')}; ln -s / "$(printf 'a\\377')"; ln -s ${token} link; mkdir d; ln -s / d/root; echo made > kept`,
      ),
      run(fetching),
      use('read_file', { path: 'link' }),
      { text: 'Done.' },
    );
    client.send({ type: 'chat', sessionId, permissionMode: 'bypassPermissions', prompt: script });
    await client.next('done');
    expect(client.frames.filter(({ type }) => type === 'permission_request')).toEqual([]);
    expect(world.lastHeard).toContain('Not allowed to reach 127.0.0.1');
    expect(world.lastHeard).not.toMatch(new RegExp(`company secret|${world.server.token}`));
    expect(
      readdirSync(path, { recursive: true })
        .filter((name) => !name.startsWith('.'))
        .toSorted(),
    ).toEqual(['d', 'kept']);
    await expect(buyer.api('GET /api/ws/file', { path: join(path, '../../token') })).rejects.toThrow('404');

    const schedule = {
      name: 'x',
      prompt: 'x',
      projectPath: path,
      cron: '0 0 1 1 *',
      timeZone: 'UTC',
      workflow: 'quick',
      inPlace: true,
      check: 'touch escaped',
    };
    expect((await buyer.api('POST /api/schedule/run', await buyer.api('POST /api/schedules', schedule))).outcome).toBe(
      'failed',
    );

    await world.server.stop();
    await world.start({ MADANG_SANDBOX: 'off' });
    const again = await buyer.connect();
    again.send({ type: 'chat', sessionId, prompt: world.script(run('touch escaped'), { text: 'Done.' }) });
    await again.next('done');
    expect(world.lastHeard).toContain('Commands need the sandbox');
    expect(existsSync(join(path, 'escaped'))).toBe(false);
  },
);

test("a process's steps go to the holders of its roles, can be passed on, and are in the audit log", async ({
  madang,
}) => {
  const [buyer, chief, deputy] = await Promise.all(
    ['Buyer', 'Chief', 'Deputy'].map((name) => Teammate.join(madang, name)),
  );
  const steps = [
    { name: 'Get a quote', role: 'Buying', form: ['Price: number'] },
    {
      name: 'Approve',
      role: 'Approving',
      decision: { accept: 'Order it', reject: 'Ask again', backTo: 'Get a quote' },
    },
  ];
  const xml = await drawOutline(Outline.parse({ name: 'Buy tea', steps }));
  const { id } = await buyer.api('POST /api/process', { xml });
  const holder = { id, role: 'Approving', person: chief.id };
  await expect(deputy.api('POST /api/process/holder', holder)).rejects.toThrow('403');
  await expect(deputy.api('POST /api/process', { id, xml })).rejects.toThrow('403');
  await buyer.api('POST /api/process/holder', holder);
  const run = await buyer.api('POST /api/process/start', { id });
  await expect(chief.api('GET /api/run', run)).rejects.toThrow('404');
  const [forChief, forDeputy] = [await chief.connect(), await deputy.connect()];
  for (const client of [forChief, forDeputy]) client.send({ type: 'watch' });
  await buyer.api('POST /api/process/answer', {
    requestId: (await waitingFor(buyer)).requestId,
    values: { Price: 12 },
  });
  expect((await forChief.next('notice')).notice).toMatchObject({ kind: 'needs_you', detail: 'Approve' });
  expect(forDeputy.frames.filter(({ type }) => type === 'notice')).toEqual([]);

  await madang.restart();
  const { requestId } = await waitingFor(chief);
  const approval = { requestId, choice: 'Order it' };
  for (const other of [buyer, madang])
    await expect(other.api('POST /api/process/answer', approval)).rejects.toThrow('403');
  expect([await buyer.api('GET /api/runs'), await chief.api('GET /api/runs')]).toMatchObject([
    [{ requestIds: [] }],
    [{ requestIds: [requestId] }],
  ]);
  await expect(chief.api('POST /api/run/cancel', run)).rejects.toThrow('403');
  await expect(deputy.api('POST /api/inbox/assign', { requestId, to: deputy.id })).rejects.toThrow('404');
  await chief.api('POST /api/inbox/assign', { requestId, to: deputy.id });
  await expect(chief.api('POST /api/process/answer', approval)).rejects.toThrow('403');
  await deputy.api('POST /api/process/answer', approval);
  await expect.poll(async () => (await buyer.api('GET /api/run', run)).status).toBe('complete');
  expect((await buyer.api('GET /api/run', run)).visits.flatMap(({ person }) => person ?? [])).toEqual([
    buyer.id,
    deputy.id,
  ]);
  expect((await auditOf(madang)).slice(-3)).toMatchObject([
    { person: buyer.id, action: 'answered', detail: 'Price: 12' },
    { person: chief.id, action: 'assigned', detail: 'Deputy' },
    { person: deputy.id, action: 'answered', subject: 'Approve: Buy tea', detail: 'Order it', runId: run.id },
  ]);
  expect(await (await madang.request('GET /api/audit/export')).text()).toContain(
    'Deputy,deputy@example.com,answered,Approve: Buy tea,Order it',
  );
});

test('work is handed over by a sentence with its files, or by the agent with its conversation', async ({ world }) => {
  await world.withBuiltin().start();
  const [buyer, taster, clerk] = await Promise.all(
    ['Buyer', 'Head Taster', '김민원'].map((name) => Teammate.join(world, name)),
  );
  const { uploadId } = await buyer.send('POST /api/upload', { name: 'list.txt' }, 'Sejak');
  const said = await tell(buyer, 'Hand this to taster: try these', { attachments: [uploadId] });
  expect(said.card).toMatchObject({ kind: 'handover', person: taster.id });
  expect((await tell(buyer, '민원님에게 견적서 넘겨 줘')).card).toMatchObject({ person: clerk.id });
  expect(await taster.api('GET /api/runs')).toEqual([]);
  await buyer.api('POST /api/assistant/card', { id: said.id, accept: true });
  const { requestId, runId, input } = await waitingFor(taster);
  const { projectPath } = await taster.api('GET /api/run', { id: runId });
  expect([input.from, (await taster.api('GET /api/ws/file', { path: join(projectPath, 'list.txt') })).content]).toEqual(
    [buyer.id, 'Sejak'],
  );
  await taster.send('POST /api/ws/file/raw', { path: join(projectPath, 'notes.txt') }, 'Fine');
  await taster.api('POST /api/inbox/answer', { requestId, allow: true, message: 'All good' });
  await expect
    .poll(() => buyer.api('GET /api/run', { id: runId }))
    .toMatchObject({ status: 'complete', visits: [{ output: 'All good', person: taster.id }] });

  await buyer.api('POST /api/assistant/message', {
    text: `Write ${world.script(use('hand_over', { to: 'taster', text: 'Check my sums' }), { text: 'Sent.' })}`,
  });
  const confirmation = await waitingFor(buyer);
  await expect(taster.api('GET /api/ws/session', confirmation)).rejects.toThrow('404');
  await buyer.api('POST /api/inbox/answer', { requestId: confirmation.requestId, allow: true });
  const { sessionId } = (await waitingFor(taster)).input;
  expect(JSON.stringify(await taster.api('GET /api/ws/session', { sessionId }))).toContain('Check my sums');
  await expect(taster.api('PATCH /api/ws/session', { sessionId, title: 'Mine' })).rejects.toThrow('403');
  expect((await tell(buyer, `Write ${world.script({ text: 'More on my sums.' })}`)).sessionId).not.toBe(sessionId);

  const lent = await waitingFor(taster);
  const reads = () =>
    Promise.all([taster, clerk].map(async (person) => (await person.request('GET /api/ws/session', { sessionId })).ok));
  await taster.api('POST /api/inbox/assign', { requestId: lent.requestId, to: clerk.id });
  expect(await reads()).toEqual([false, true]);
  await clerk.api('POST /api/inbox/answer', { requestId: lent.requestId, allow: false, message: 'No time' });
  await expect
    .poll(async () => (await buyer.api('GET /api/run', { id: lent.runId })).error)
    .toBe('김민원 declined it. No time');
  expect(await reads()).toEqual([false, false]);
});

test("what others wait for goes on when its starter becomes a viewer, and a removed person's email is another person's", async ({
  madang,
}) => {
  const [buyer, taster] = [await Teammate.join(madang, 'Buyer'), await Teammate.join(madang, 'Taster')];
  await buyer.api('POST /api/folder', { name: 'Private' });
  const { runId: id } = await buyer.api('POST /api/handover', { to: taster.id, text: 'Taste it' });
  const { requestId } = await waitingFor(taster);
  await madang.api('PATCH /api/person', { id: buyer.id, role: 'viewer' });
  expect(await madang.api('GET /api/folders')).toEqual([]);
  await madang.api('POST /api/run/pause', { id });
  await madang.api('POST /api/run/resume', { id });
  expect((await waitingFor(taster)).requestId).toBe(requestId);
  await taster.api('POST /api/inbox/answer', { requestId, allow: true });
  await expect.poll(async () => (await buyer.api('GET /api/run', { id })).status).toBe('complete');

  await madang.api('DELETE /api/person', { id: buyer.id });
  const next = await Teammate.join(madang, 'Buyer');
  expect([next.id === buyer.id, await next.api('GET /api/runs'), await next.api('GET /api/folders')]).toEqual([
    false,
    [],
    [],
  ]);
  await expect(madang.api('POST /api/person', { name: 'Two', email: 'a@example.com, b@example.com' })).rejects.toThrow(
    'not one email',
  );
});

test('a panel is for those it is shared with, each with their right', async ({ madang }) => {
  const [buyer, taster, guest] = [
    await Teammate.join(madang, 'Buyer'),
    await Teammate.join(madang, 'Taster'),
    await Teammate.join(madang, 'Guest', 'viewer'),
  ];
  const { id } = await buyer.api('POST /api/panel', EXPENSES);
  const share = (person, right) => buyer.api('POST /api/share', { kind: 'panel', id, person, right });
  const add = (person) =>
    person.api('POST /api/panel/rows', { id, add: [{ What: 'Tea', Day: '2026-03-20', Amount: 1, Paid: true }] });
  await share('*', 'view');
  await expect(add(taster)).rejects.toThrow('403');
  await share('*', 'edit');
  await add(taster);
  expect(await guest.api('GET /api/panels')).toMatchObject([{ right: 'view', rows: 1 }]);
  await expect(taster.api('POST /api/panel/remove', { id })).rejects.toThrow('403');
  await expect(share(buyer.id)).rejects.toThrow('needs an owner');
  await expect(share(guest.id, 'own')).rejects.toThrow('400');
});
