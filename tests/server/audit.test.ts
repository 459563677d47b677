import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { LOGGED_ROUTES } from '../../src/contract/admin/audit-words.ts';
import { API } from '../../src/contract/api.ts';
import { test } from '../support/server-test.js';

test('the audit log says in words what was changed, and names things that have gone', async ({ madang }) => {
  const path = join(madang.home, 'tea, shop');
  mkdirSync(path);
  await madang.api('POST /api/ws/project', { path });
  const { id } = (await madang.api('GET /api/ws/projects')).find((each) => each.path === path);
  await madang.api('PATCH /api/ws/project', { id, trusted: false });
  await madang.api('POST /api/policy/rule', { projectId: id, verdict: 'deny', kind: 'command', pattern: 'rm *' });
  const { project } = await madang.api('GET /api/policy', { projectId: id });
  await madang.api('DELETE /api/policy/rule', { id: project.rules[0].id });
  await madang.api('DELETE /api/ws/project', { id });

  const csv = await (await madang.request('GET /api/audit/export')).text();
  for (const line of [
    `Added a project,"Folder: ${path}"`,
    `A project’s trust,"Project: ${path} · Trusted: No"`,
    `Saved a permission rule,"Project: ${path} · Rule: Deny · For: rm *"`,
    'Removed a permission rule,Rule: Deny · For: rm *',
    `Removed a project,"Project: ${path}"`,
  ])
    expect(csv).toContain(line);
  expect(csv).not.toContain('/api/');
});

test('every route that is to be logged exists', () => {
  expect(Object.keys(LOGGED_ROUTES).filter((route) => !(route in API))).toEqual([]);
});
