import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { API } from '../../src/contract/api.ts';
import { ClientFrame } from '../../src/contract/chat-socket.ts';
import { USER_ROLES, isAtLeast } from '../../src/contract/platform/roles.ts';
import { FRAME_RULES, RULES, SOCKET_RULES } from '../../src/server/admin/guard/rules.ts';
import { tell } from '../support/assistant.js';
import { EXPENSES } from '../support/panels.js';
import { Teammate, socketStatus, withoutLogin } from '../support/people.js';
import { test } from '../support/server-test.js';
import { use } from '../support/world.js';

const SERVER = join(import.meta.dirname, '../../src/server');
const SOURCE = globSync('**/*.ts', { cwd: SERVER })
  .filter((file) => !file.endsWith('.test.ts'))
  .map((file) => ({ file, text: readFileSync(join(SERVER, file), 'utf8') }));
const found = (pattern, where = /^/) =>
  SOURCE.filter(({ file }) => where.test(file)).flatMap(({ text }) =>
    [...text.matchAll(pattern)].map(([, first]) => first),
  );

/** Written apart from the rules, so that opening one of these to more people takes two edits. */
const LEAST_ROLES = [
  ['admin', /\/api\/(servers|models?|vault|backup|person|audit|login-provider|workers\/token|worker$)/],
  [
    'developer',
    /\/api\/(terminals?|git|ws\/git|checkpoints?|team|template|harness|tracker|policy|live|usage|skills?|connectors?|workflows?|workers)\b|github|interactive|^POST \/api\/(runs|agent)|ws\/project$/,
  ],
  ['member', /^(POST|PATCH|DELETE) (?!\/api\/(login|logout|me$|devices|push|document$|document\/(trial|ticket)))/],
];
const OPEN = [
  'GET /api/ws/health',
  'POST /api/login',
  'POST /api/login/member',
  'POST /api/login/provider',
  'POST /api/login/return',
];

const everyRole = (world) => Promise.all(USER_ROLES.map((role) => Teammate.join(world, role, role)));

test('every route has a rule, which holds for every role and for no login', async ({ madang }) => {
  const routes = Object.keys(API);
  expect(Object.keys(RULES).toSorted()).toEqual(routes.toSorted());
  expect(routes.filter((route) => RULES[route].role === 'nobody').toSorted()).toEqual(OPEN.toSorted());
  for (const [role, pattern] of LEAST_ROLES)
    expect(routes.filter((route) => pattern.test(route) && !isAtLeast(RULES[route].role, role))).toEqual([]);
  // These do not go through the router, and are tried below.
  expect(found(/\bapp\.(?:on|all|get|post|put|patch|delete)\((.+?), (?:async|\(|serve|body)/g).toSorted()).toEqual([
    "'*'",
    "'/'",
    String.raw`'/:file{assets/.+|[^/]+\\.(?:js|svg|png|webmanifest)}'`,
    "'/assets/*'",
    "'/servers/:id/api/*'",
    "'ALL', TOOLS_PATH",
    "'ALL', ['/api/*', '/servers/:id/api/*']",
    ...Array(3).fill('method, path'),
  ]);

  const people = await everyRole(madang);
  const ways = [
    ...routes.filter((route) => route !== 'POST /api/logout'),
    'GET /servers/x/api/server',
    'POST /api/logout',
  ];
  const wrong = [];
  for (const route of ways) {
    const { role: needed } = RULES[route] ?? { role: 'admin' };
    // Only the built-in agent is for everyone.
    const input = /^(POST|PATCH)/.test(route) ? Buffer.from('{') : { agent: 'builtin' };
    if (((await withoutLogin(madang, route, input)).status === 401) === (needed === 'nobody'))
      wrong.push(`${route}, no login`);
    for (const person of people) {
      const response = await person.request(route, input);
      await response.body?.cancel();
      const isRefused = response.headers.get('madang-problem') === 'beyondRole';
      const isMeantFor = needed === 'nobody' || isAtLeast(person.role, needed);
      if (isRefused === isMeantFor || [401, 500].includes(response.status))
        wrong.push(`${route}, ${person.role}: ${response.status}`);
    }
  }
  expect(wrong).toEqual([]);
});

test('so has every socket, and every frame of the chat', async ({ madang }) => {
  const served = found(/^ +socket\('?([^',]+)'?, /gm, /^\w+\/index\.ts$/).map((path) =>
    path.replace('WORKER_SOCKET', '/ws/worker'),
  );
  const least = {
    '/ws/chat': 'viewer',
    '/ws/files': 'viewer',
    '/ws/document': 'viewer',
    '/ws/terminal': 'developer',
    '/ws/worker': 'admin',
    '/servers/*': 'admin',
  };
  expect([served.toSorted(), Object.keys(SOCKET_RULES).toSorted()]).toEqual(
    Array(2).fill(Object.keys(least).toSorted()),
  );
  const people = await everyRole(madang);
  for (const [way, needed] of Object.entries(least)) {
    const path = way.replace('*', 'x/ws/chat');
    expect(await socketStatus(madang, {}, path), path).toBe(401);
    for (const { role, cookie } of people)
      expect(await socketStatus(madang, { cookie }, path), `${path}, ${role}`).toBe(
        isAtLeast(role, needed) ? 101 : 403,
      );
  }

  const types = ClientFrame.options.flatMap(({ shape: { type } }) => type.options ?? type.value);
  expect(Object.keys(FRAME_RULES).toSorted()).toEqual(types.toSorted());
  const refused = {};
  for (const person of people) {
    const client = await person.connect();
    refused[person.role] = [];
    for (const type of types) {
      client.send({
        type,
        commandId: type,
        sessionId: 'none',
        promptId: 'none',
        requestId: 'none',
        projectPath: type === 'warm' ? '/none' : undefined,
        prompt: 'Hi',
        allow: true,
      });
      if ((await client.next('ack', 'error')).problem === 'beyondRole') refused[person.role].push(type);
    }
  }
  const looking = ['attach', 'detach', 'watch', 'ping'];
  expect(refused).toEqual({
    viewer: types.filter((type) => !looking.includes(type)),
    member: ['warm'],
    developer: [],
    admin: [],
  });
});

test('and every tool that agents get', async ({ world }) => {
  const FOR_MEMBERS = [
    ...['guide', 'read_document', 'create', 'apply_ops', 'convert'].map((name) => `office_${name}`),
    ...'panel_read panel_save panel_change_rows process_propose process_list process_start'.split(' '),
    ...'hand_over folder_list folder_fetch folder_propose use_shared_skill'.split(' '),
  ];
  /** They work only with a document of one's own open, or come only in a team of agents. Their own tests try those. */
  const ELSEWHERE = /^(office_live_\w+|\w+_(task|message)s?)$/;
  const named = found(/(?:tool\(\{\s+name: |calling\(\s+)'(\w+)'/g, /^(?!conversations\/agents)/);
  expect(named.filter((name) => !ELSEWHERE.test(name)).toSorted()).toEqual(FOR_MEMBERS.toSorted());
  expect(
    SOURCE.filter(({ text }) => /tools\.offer\(/.test(text))
      .map(({ file }) => file.split('/')[1])
      .toSorted(),
  ).toEqual(['connectors', 'documents', 'handovers', 'panels', 'processes', 'shared-folders', 'teams']);

  await world.withBuiltin().start();
  const [viewer, ...working] = await everyRole(world);
  const { id } = await world.api('POST /api/folder', { name: 'Skills' });
  await world.api('POST /api/share', { kind: 'folder', id, person: '*', right: 'edit' });
  await working[0].send('POST /api/folder/file', { id, file: 'skills/tea/SKILL.md' }, 'Steep it.');
  const own = await world.api('POST /api/panel', EXPENSES);
  const hidden = await world.api('POST /api/folder', { name: 'Hidden' });
  for (const person of working) {
    await person.api('POST /api/folder/skills', { id, on: true });
    const calls = [
      use('panel_read', { id: own.id }),
      use('folder_list', hidden),
      use('folder_fetch', { ...hidden, file: 'a' }),
    ];
    await tell(person, `Write ${world.script(...calls, { text: 'Done.' })}`);
    const offered = world.model.requests.at(-1).tools.map((tool) => tool.function.name);
    expect(offered.filter((name) => named.includes(name) && !ELSEWHERE.test(name)).toSorted(), person.role).toEqual(
      FOR_MEMBERS.toSorted(),
    );
    expect(world.lastHeard.match(/is not shared with you/g), person.role).toHaveLength(calls.length);
  }
  await expect(viewer.api('POST /api/assistant/message', { text: 'Hi' })).rejects.toThrow('403');
  for (const headers of [
    {},
    { authorization: '' },
    ...[viewer, ...working].map(({ cookie }) => ({ authorization: '', cookie })),
  ])
    expect((await world.request('POST /mcp', {}, headers)).status).toBe(401);
}, 60_000);

test("no route shows or changes what is another person's, whatever the role", async ({ world }) => {
  const SECRET = 'quince';
  await world.withBuiltin().start();
  const [owner, ...others] = [await Teammate.join(world, 'Holder'), ...(await everyRole(world))];
  const { uploadId } = await owner.send('POST /api/upload', { name: `${SECRET}.txt` }, SECRET);
  const making = use('office_create', { path: `${SECRET}.xlsx`, ops: [{ op: 'set', at: 'A1', values: [[SECRET]] }] });
  const { sessionId, promptId } = await tell(owner, `${SECRET} ${world.script(making, { text: SECRET })}`, {
    id: 'said',
    attachments: [uploadId],
  });
  const [project] = await owner.api('GET /api/ws/projects');
  const path = join(project.path, `${SECRET}.xlsx`);
  const document = await owner.api('POST /api/document', { path });
  await owner.api('POST /api/ws/file', { path: join(project.path, `${SECRET}.md`), content: SECRET });
  const { trashId } = await owner.api('DELETE /api/ws/file', { path: join(project.path, `${SECRET}.md`) });
  const schedule = await owner.api('POST /api/schedules', {
    name: SECRET,
    prompt: SECRET,
    agent: 'builtin',
    projectPath: project.path,
    cron: '0 0 1 1 *',
    timeZone: 'UTC',
  });
  const { id: runId } = await owner.api('POST /api/schedule/run', schedule);
  await expect.poll(async () => (await owner.api('GET /api/run', { id: runId })).status).toBe('complete');
  const panel = await owner.api('POST /api/panel', { ...EXPENSES, name: SECRET });
  const folder = await owner.api('POST /api/folder', { name: SECRET });
  const { before: at } = await owner.send('POST /api/folder/file', { ...folder, file: 'a.txt' }, SECRET);
  const variation = await owner.api('POST /api/variations', folder);
  const { source } = await owner.send(
    'POST /api/mining/log',
    { name: `${SECRET}.csv` },
    `case,activity,time\n1,${SECRET},2026-01-01`,
  );
  const [device] = await owner.api('GET /api/devices');
  const client = await owner.connect();
  client.send({ type: 'chat', sessionId, prompt: world.script(use('panel_save', { ...EXPENSES, name: SECRET })) });
  const { requestId } = await client.next('permission_request');
  await expect.poll(async () => (await owner.api('GET /api/search', { q: SECRET })).hits.length).toBeGreaterThan(0);

  const { hash } = document.versions[0];
  const named = {
    sessionId,
    projectId: project.id,
    projectPath: project.path,
    cwd: project.path,
    path,
    requestId,
    runId,
    source,
    attachments: [uploadId],
  };
  const rest = {
    ...EXPENSES,
    q: SECRET,
    to: owner.id,
    messageId: promptId,
    hash,
    base: hash,
    editor: 'e',
    ops: [],
    number: 1,
    page: 1,
    at,
    tree: at,
    head: at,
    file: 'a.txt',
    content: 'x',
    type: 'file',
    text: 'x',
    title: 'x',
    prompt: 'x',
    allow: true,
    on: true,
    trusted: true,
    archived: true,
    format: 'csv',
    kind: 'panel',
    person: '*',
    right: 'view',
    cron: '0 0 * * *',
    timeZone: 'UTC',
    key: 'k',
    accept: true,
    xml: 'x',
    role: 'x',
    change: 'skip',
    uploadId,
    model: 'process:x',
    event: 'x',
  };
  const ids = [
    uploadId,
    document.id,
    trashId,
    schedule.id,
    runId,
    panel.id,
    folder.id,
    variation.id,
    source.slice(4),
    device.id,
    project.id,
    'said',
  ];
  const STATE = ['inbox', 'schedules', 'runs', 'panels', 'folders', 'trash', 'mining/sources'];
  const state = () =>
    Promise.all([
      ...STATE.map((name) => owner.api(`GET /api/${name}`)),
      owner.api('GET /api/ws/sessions').then((all) => all.map(({ title }) => title).toSorted()),
      owner.api('GET /api/assistant').then(({ messages }) => messages),
      owner.api('GET /api/ws/files', { path: project.path }),
      owner.api('GET /api/shares', { kind: 'panel', id: panel.id }),
    ]);
  const before = await state();

  const wrong = [];
  for (const [route, { query, body }] of Object.entries(API)) {
    const [fields, { role }] = [Object.keys((query ?? body)?.shape ?? {}), RULES[route]];
    const things = fields.filter((field) => field in named);
    const isList = route.startsWith('GET') && !/backup|audit|events|usage|options|live|openapi/.test(route);
    // A developer can read the disk anyway, so their own tools are left out.
    if (!(isList || things.length > 0 || fields.includes('id')) || !/^(viewer|member)$/.test(role)) continue;
    const given = Object.fromEntries(Object.entries({ ...rest, ...named }).filter(([field]) => fields.includes(field)));
    const bare = Object.fromEntries(Object.entries(given).filter(([field]) => !(field in named)));
    const inputs = [
      ...(fields.includes('id') ? ids.map((id) => ({ ...bare, id })) : []),
      ...(things.length > 0 ? [{ id: 'x', ...given }] : []),
      ...(isList ? [bare] : []),
    ];
    for (const person of others.filter((each) => isAtLeast(each.role, role))) {
      for (const input of inputs) {
        const response = await (query && route.startsWith('POST')
          ? person.request(`${route}?${new URLSearchParams(input)}`, {})
          : person.request(route, input));
        const text = (await response.text()).replace(/"terms":\[.*?]/, '');
        if (text.includes(SECRET) || response.status >= 500)
          wrong.push(`${route}, ${person.role}: ${text.slice(0, 200)}`);
        const isAdminsWork = RULES[route].passesOn && person.role === 'admin';
        if (input.id === 'x' && !isAdminsWork && response.headers.get('madang-problem') !== 'unseen')
          wrong.push(`${route}, ${person.role}: ${response.status} ${text.slice(0, 200)}`);
      }
    }
  }
  expect(wrong).toEqual([]);

  for (const person of others) {
    const [chat, files] = [await person.connect(), await person.connect('/ws/files')];
    chat.send({ type: 'watch' });
    expect((await chat.next('activity')).sessions).toEqual([]);
    files.send({ type: 'watch', folders: [project.path] });
    for (const type of ['attach', 'chat', 'abort', 'configure', 'permission_response']) {
      chat.send({ type, sessionId, requestId, allow: true, prompt: 'x' });
      expect((await chat.next('error')).problem).toMatch(/^(unseen|beyondRole)$/);
    }
    expect(JSON.stringify(chat.frames)).not.toContain(SECRET);
  }
  expect(await state()).toEqual(before);
}, 90_000);
