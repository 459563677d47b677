import { join } from 'node:path';
import { expect } from 'vitest';
import { Instance } from '../support/processes.js';
import { test } from '../support/server-test.js';
import { unpackHome } from '../support/stored-home.js';

const ARCHIVE = join(import.meta.dirname, '../fixtures/stored/format-1-processes.tar.gz');
const RECORDED_IN = '/tmp/madang-Zv2oOS';
const CHECK_REQUEST = '7b7aa5060a92df67302cb52bb715ff11fee9e533';

/** By instance: the answers that it still needs, what its last step is shown, and all the steps that people did. */
const INSTANCES = {
  person: [['Check', 'Large'], { Purpose: 'Fair', Amount: 2000 }, 'Enter Check Large'],
  'timer due': [['After'], { Amount: 3 }, 'Enter After'],
  'timer far': [['After'], { Amount: 3 }, 'Enter After'],
  'past a timer': [['After'], {}, 'Enter After'],
  'sub-process': [['Third', 'After'], { Amount: 4, Note: 'kept' }, 'First Second Third After'],
  fork: [
    [['Legal', { Approved: true }], 'Refuse'],
    { 'Legal · Approved': true, 'Finance · Approved': false },
    'Legal Finance Refuse',
  ],
  joined: [['Sign'], {}, 'Legal Finance Sign'],
  paused: [[['Finance', { Approved: true }], 'Sign'], {}, 'Legal Finance Sign'],
  rework: [
    ['Rules', ['Approve', {}, 'Accept'], 'Countersign'],
    { Amount: 2000, Account: 'travel' },
    'Enter Rules Budget Approve Enter Rules Budget Approve Countersign',
  ],
  gateway: [[['Which', {}, 'Right'], 'B', 'After'], {}, 'B After'],
  'task forks': [['A', 'Both'], { Amount: 5 }, 'Enter A B Both Both'],
};

test('the instances that format 1 left unfinished go on with their answers, and do no step twice', async ({
  world,
}) => {
  unpackHome(world, ARCHIVE, RECORDED_IN);
  await world.start();
  const stored = await world.api('GET /api/runs');
  const runs = Object.fromEntries(stored.map(({ id, name }) => [name, Object.assign(new Instance(), { world, id })]));
  expect((await runs.person.waitingAt('Check')).requestId).toBe(CHECK_REQUEST);
  await runs.paused.do('resume');
  const { visits } = await runs['timer far'].until((run) => run.visits.at(-1).awaits === 'time');
  expect(visits.at(-1)).toMatchObject({ status: 'queued', output: expect.stringMatching(/^2076-/) });
  await world.api('POST /api/process/event', { runId: runs['timer far'].id, name: 't' });

  for (const [name, [answers, shown, done]] of Object.entries(INSTANCES)) {
    let last;
    for (const answer of answers) last = await runs[name].send(...[answer].flat());
    expect(Object.fromEntries(last.input.data), name).toMatchObject(shown);
    const ended = await runs[name].end();
    const titles = ended.visits
      .map(({ stepId }) => ended.steps.find(({ id }) => id === stepId))
      .flatMap(({ title, flow }) => (flow.node.kind === 'person' ? title : []));
    expect(titles.toSorted(), name).toEqual(done.split(' ').toSorted());
  }
  expect(await world.api('GET /api/inbox')).toEqual([]);
});
