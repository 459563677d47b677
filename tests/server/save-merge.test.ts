import { expect } from 'vitest';
import { test } from '../support/server-test.js';

const LINES = Array.from({ length: 40 }, (_, line) => `line ${line}\n`).join('');

test('a save merges with changes on disk, and keeps the BOM and line ends', async ({ madang }) => {
  const onDisk = (text) => `\uFEFF${text.replaceAll('\n', '\r\n').replace('line 20\r', 'line 20')}`;
  await madang.addProject({ a: onDisk(LINES) });
  const path = madang.at('a');
  const { version, content: base } = await madang.api('GET /api/ws/file', { path });
  const save = (content, fields) => madang.api('POST /api/ws/file', { path, content, version, base, ...fields });
  const theirs = LINES.replace('line 39', 'agent');
  madang.edit('a', onDisk(theirs));

  await expect(save(`mine\n${LINES}`, { base: undefined })).rejects.toThrow(/^409/);
  await expect(save(LINES.replace('line 39', 'mine'))).rejects.toThrow(/^409/);
  expect(madang.read('a')).toBe(onDisk(theirs));
  const saved = await save(`mine\n${LINES}`);
  expect([saved.merged, madang.read('a')]).toEqual([`mine\n${theirs}`, onDisk(`mine\n${theirs}`)]);
  expect(await save('plain\n', { version: saved.version })).not.toHaveProperty('merged');
});
