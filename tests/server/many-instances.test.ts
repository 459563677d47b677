import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { encodeProjectPath } from '../../src/contract/platform/project-id.ts';
import { inDatabase } from '../support/parking.js';
import { Teammate } from '../support/people.js';
import { Instance, bpmn } from '../support/processes.js';
import { TestRun } from '../support/runs.js';
import { test } from '../support/server-test.js';

const ONE_STEP = bpmn('<startEvent id="s"/><userTask id="a" name="Check"/><endEvent id="e"/>', 's a e');
const idsOf = (list) => list.map(({ id }) => id);

test('instances crowd out neither projects, nor other runs, nor the oldest requests', async ({ world }) => {
  await world.start();
  const project = await world.addProject();
  const member = await Teammate.join(world, 'Member');
  const gate = await TestRun.start(world, [{ id: 'gate', type: 'approval', promptTemplate: 'Go?' }], { inPlace: true });
  const { id } = await world.api('POST /api/process', { xml: ONE_STEP });
  const ofMember = await Instance.start(member, id, {});
  const own = [];
  for (const runId of ['with_underscore', 'second', 'third']) {
    await world.api('POST /api/process/start', { id, runId });
    own.push(await Object.assign(new Instance(), { world, id: runId }).request());
  }

  const { total, waiting } = await world.api('GET /api/run/requests', { limit: 2 });
  expect(total).toBeGreaterThanOrEqual(4);
  expect(waiting).toHaveLength(2);
  expect(waiting[0].run.id).toBe(gate.id);
  expect(await world.api('GET /api/inbox')).toEqual(expect.arrayContaining(own));
  expect(await world.api('GET /api/inbox', { runs: false })).toEqual([]);
  expect(idsOf(await world.api('GET /api/runs', { instances: false }))).toEqual([gate.id]);
  expect(idsOf(await world.api('GET /api/runs', { limit: 2 }))).toEqual(['third', 'second']);
  expect(idsOf(await member.api('GET /api/runs', { limit: 1 }))).toEqual([ofMember.id]);

  expect(idsOf(await world.api('GET /api/ws/projects'))).toEqual([project.id]);
  const { projectPath } = await world.api('GET /api/run', { id: 'with_underscore' });
  for (const including of [projectPath, encodeProjectPath(projectPath)]) {
    expect(await world.api('GET /api/ws/projects', { including })).toMatchObject([{ path: projectPath }, project]);
    expect(await member.api('GET /api/ws/projects', { including })).toEqual([]);
  }
});

test('a deleted instance leaves nothing but its files, which its starter finds in the trash', async ({ world }) => {
  await world.start();
  const [starter, other] = [await Teammate.join(world, 'Starter'), await Teammate.join(world, 'Other')];
  const { id } = await world.api('POST /api/process', { xml: ONE_STEP });
  const leftovers = () => inDatabase(world, 'SELECT path FROM projects UNION ALL SELECT thing FROM shares');
  async function startAndDelete(file) {
    const run = await Instance.start(starter, id, {});
    await run.request();
    const { projectPath } = await run.read();
    if (file) await starter.send('POST /api/ws/file/raw', { path: join(projectPath, file) }, 'Taxi');
    await run.do('cancel');
    const { trashId } = await starter.api('DELETE /api/run', { id: run.id });
    expect(existsSync(projectPath)).toBe(false);
    return { projectPath, trashId };
  }

  expect((await startAndDelete()).trashId).toBeUndefined();
  await starter.api('DELETE /api/trash', { id: (await startAndDelete('receipt.txt')).trashId });
  expect(leftovers()).toEqual([]);

  const { projectPath, trashId } = await startAndDelete('receipt.txt');
  expect(await starter.api('GET /api/trash')).toMatchObject([{ id: trashId, title: 'Test' }]);
  expect(await other.api('GET /api/trash')).toEqual([]);
  await starter.api('POST /api/trash/restore', { id: trashId });
  expect(readFileSync(join(projectPath, 'receipt.txt'), 'utf8')).toBe('Taxi');
  expect((await starter.api('GET /api/ws/folder', { path: projectPath })).files).toEqual(['receipt.txt']);
});
