import { mkdirSync, mkdtempSync, rmSync, utimesSync, watch, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { encodeProjectPath } from '../../../../../contract/platform/project-id.ts';
import { Scanner } from './scanner.ts';
import { summarize } from './summary.ts';

vi.mock('node:fs', { spy: true });

test('the folders of instances that only wait are not watched, and what is written there is still found', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  const root = mkdtempSync(join(tmpdir(), 'madang-scanner-'));
  const [project, asked, polled] = ['/work/app', '/data/assistant/process-1', '/data/assistant/process-2'];
  function write(cwd, id) {
    const folder = join(root, encodeProjectPath(cwd));
    const record = { type: 'user', uuid: id, cwd, message: { role: 'user', content: 'Hello' } };
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `${id}.jsonl`), `${JSON.stringify(record)}\n`);
    utimesSync(folder, 1, 1);
  }
  for (const [index, cwd] of [project, asked, polled].entries()) write(cwd, `old${index}`);
  const scanner = new Scanner(root, { call: { summarize: (files) => files.map(summarize) } });
  onTestFinished(() => {
    scanner.close();
    vi.useRealTimers();
    rmSync(root, { recursive: true });
  });
  const listed = async () => [...(await scanner.list()).transcripts.keys()].toSorted();

  expect(await listed()).toEqual(['old0', 'old1', 'old2']);
  expect(watch.mock.calls.map(([folder]) => basename(folder))).toEqual(['-work-app']);

  write(asked, 'asked');
  await scanner.refresh('asked', asked);
  expect(await listed()).toContain('asked');
  write(polled, 'polled');
  vi.advanceTimersToNextTimer();
  expect(await listed()).toContain('polled');
});
