import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { SHAPES, writeLog } from '../../bench/generated-logs.ts';
import { differences, installPm4py } from '../../bench/peer/pm4py.ts';
import { WORK } from '../../src/server/automation/mining/work.ts';
import { Desk } from '../support/documents.js';
import { canUse } from '../support/programs.js';

const desk = new Desk();
afterAll(() => desk[Symbol.dispose]());

describe.runIf(canUse('python'))('beside pm4py', () => {
  let command;
  beforeAll(async () => void (command = await installPm4py()), 300_000);

  async function compare({ name, path }) {
    const env = { PATH: process.env.PATH, HOME: desk.source('').path };
    const { stdout } = await promisify(execFile)(command[0], [command[1], path], { env, maxBuffer: 2 ** 26 });
    const [ours, theirs] = [await WORK.mine({ name, path, options: {} }), JSON.parse(stdout)];
    expect(differences(ours, theirs)).toEqual([]);
    return { ours, theirs };
  }

  test.each(SHAPES.flatMap((shape) => ['csv', 'xes'].map((format) => [shape, format])))(
    'counts, variants, edges and times are the same for %s in %s',
    async (shape, format) => {
      const file = desk.source(`${shape}.${format}`);
      await writeLog(file.path, shape, 4000);
      const { ours, theirs } = await compare(file);
      expect(ours.events).toBe(4000);
      expect(ours.edges.length).toBeGreaterThanOrEqual(Math.min(theirs.edges.length, 100));
    },
    60_000,
  );

  test('pm4py finds the same in what Madang exports', async () => {
    const [file, exported] = [desk.source('own.csv'), desk.source('own.xes')];
    await writeLog(file.path, 'claims', 2000);
    await WORK.export({ ...file, options: {} }, 'xes', exported.path);
    expect((await compare(exported)).ours).toEqual(await WORK.mine({ ...file, options: {} }));
  }, 60_000);
});
