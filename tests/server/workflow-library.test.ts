import { expect } from 'vitest';
import { test } from '../support/server-test.js';

const workflow = (name, command) => `name: ${name}\ntasks:\n  - {id: a, type: command, command: ${command}}\n`;

test('a workflow replaces only the one that was meant, and what goes can come back', async ({ madang }) => {
  const save = (text, replaces) => madang.api('POST /api/workflow', { text, replaces });
  const own = async () =>
    (await madang.api('GET /api/workflows')).flatMap(({ source, text }) => (source === 'user' ? text : []));
  const [first, second, other] = [workflow('Release', 'one'), workflow('Release', 'two'), workflow('Other', 'three')];
  madang.write('.madang/workflows/Release.yaml', other);
  await save(first);
  await expect(save(workflow('release', 'two'))).rejects.toThrow(/409 .*"Release"/);
  await expect(save(second, null)).rejects.toThrow('409');
  await expect(save(second, 'Other')).rejects.toThrow('409');
  await expect(save(workflow('Quick', 'two'), null)).rejects.toThrow('409');

  const replaced = await save(second);
  expect(await own()).toEqual([second, other]);
  await madang.api('POST /api/trash/restore', { id: replaced.trashId });
  const { trashId } = await madang.api('DELETE /api/workflow', { name: 'Release' });
  expect(await own()).toEqual([other]);
  await madang.api('POST /api/trash/restore', { id: trashId });
  expect(await own()).toEqual([first, other]);
});
