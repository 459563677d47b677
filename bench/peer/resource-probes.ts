import { setTimeout as sleep } from 'node:timers/promises';
import { residentMiB } from '../memory.ts';
import { cpuMs } from '../process-tree.ts';
import type { Probe } from './trial.ts';

/** V8 gives memory back only after some seconds without work. */
const QUIET_MS = 30_000;

export const idleMemory: Probe = {
  rows: [{ work: 'Server memory, idle', unit: 'MiB', target: { atMost: 100 } }],
  async measure(trial) {
    await trial.ready();
    await trial.stop();
    const server = await trial.start();
    await trial.untilListed(server);
    await sleep(QUIET_MS);
    return [residentMiB(server.pid)];
  },
};

/** It follows the reading and searching, so that a timer or a cache that they leave behind shows. */
export const afterUse: Probe = {
  needsOthers: true,
  rows: [
    { work: `Idle CPU time in ${QUIET_MS / 1000} s`, unit: 'ms' },
    { work: 'Server memory, a minute after use', unit: 'MiB' },
  ],
  async measure(trial) {
    const { pid } = await trial.ready();
    await sleep(QUIET_MS);
    const before = cpuMs(pid);
    await sleep(QUIET_MS);
    const used = cpuMs(pid) - before;
    return [used, residentMiB(pid)];
  },
};

export const peakMemory: Probe = {
  needsOthers: true,
  rows: [{ work: 'Server memory, peak', unit: 'MiB', target: { atMost: 250 } }],
  measure: async (trial) => [trial.peakMiB()],
};
