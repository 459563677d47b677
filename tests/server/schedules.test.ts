import { expect } from 'vitest';
import { drawn } from '../support/processes.js';
import { addOpenRepository, agentStep, command } from '../support/runs.js';
import { test } from '../support/server-test.js';

const YEARLY = { cron: '0 9 1 1 *', timeZone: 'UTC' };
const schedule = (world, name, fields) =>
  world.api('POST /api/schedules', { name, projectPath: world.project, ...YEARLY, ...fields });
const saveWorkflow = (world, name, prompt = 'Tidy up') =>
  world.api('POST /api/workflow', { text: JSON.stringify({ name, tasks: [agentStep('do', prompt)] }) });

test('a schedule that could never start is refused', async ({ madang }) => {
  await madang.addProject();
  await saveWorkflow(madang, 'tidy');
  await expect(schedule(madang, 'a', { workflow: 'quick', prompt: ' ' })).rejects.toThrow(
    '400 This workflow needs a goal',
  );
  await expect(schedule(madang, 'a', { workflow: 'tdiy' })).rejects.toThrow('There is no workflow "tdiy"');
  const { id } = await schedule(madang, 'a', { workflow: 'tidy' });
  await expect(schedule(madang, 'a', { id, workflow: 'quick' })).rejects.toThrow('needs a goal');
  expect(await madang.api('GET /api/schedules')).toMatchObject([{ workflow: 'tidy' }]);
});

test('deleting a workflow or a process pauses the schedules that are left with nothing to start', async ({
  madang,
}) => {
  await madang.addProject();
  for (const name of ['Tidy', 'quick', 'other']) await saveWorkflow(madang, name);
  const xml = await drawn({ name: 'Orders', steps: [{ name: 'Sign', role: 'Buyer' }] });
  const process = await madang.api('POST /api/process', { xml });
  const { id } = await schedule(madang, 'Own', { workflow: 'tidy' });
  await schedule(madang, 'Falls back on the built-in one', { workflow: 'quick', prompt: 'Go' });
  await schedule(madang, 'Lacks its goal', { workflow: 'quick' });
  await schedule(madang, 'Other', { workflow: 'other' });
  await schedule(madang, 'Process', { process: { id: process.id, values: {} } });

  for (const name of ['Tidy', 'quick']) await madang.api('DELETE /api/workflow', { name });
  await madang.api('DELETE /api/process', { id: process.id });
  const paused = (await madang.api('GET /api/schedules')).filter((each) => each.paused);
  expect(paused.map(({ name, last }) => `${name}: ${last.outcome}`)).toEqual([
    'Own: paused',
    'Lacks its goal: paused',
    'Process: paused',
  ]);

  const resume = () => madang.api('POST /api/schedule/pause', { id, paused: false });
  await expect(resume()).rejects.toThrow('There is no workflow "tidy"');
  await saveWorkflow(madang, 'Tidy');
  expect(await resume()).toMatchObject({ paused: false });
});

test("a schedule's history tells a run that changed nothing from one with a result", async ({ madang }) => {
  await addOpenRepository(madang);
  await madang.api('POST /api/workflow', { text: JSON.stringify({ name: 'idle', tasks: [command('a', 'true')] }) });
  const { id } = await schedule(madang, 'Idle', { workflow: 'idle' });
  await madang.api('POST /api/schedule/run', { id });
  await expect
    .poll(() => madang.api('GET /api/schedule/history', { id }))
    .toMatchObject([{ runStatus: 'complete', runOutcome: 'unchanged' }]);
});
