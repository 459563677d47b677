import { readProc, sumOverHelpers } from './process-tree.ts';

const sizeIn = (field: 'VmRSS' | 'VmHWM') => (pid: number) => {
  const kibibytes = new RegExp(`${field}:\\s*(\\d+)`).exec(readProc(pid, 'status'))?.[1];
  if (!kibibytes) throw new Error(`Process ${pid} has ended.`);
  return Number(kibibytes) / 1024;
};
const [now, highest] = [sizeIn('VmRSS'), sizeIn('VmHWM')];

/** Of a server and its helpers. */
export const residentMiB = (pid: number): number => now(pid) + sumOverHelpers(pid, now);

/** The kernel keeps a process's peak only while it lives, so to count every helper this has to be asked often. */
export const peakMiB = (pid: number): number => Math.max(highest(pid), now(pid) + sumOverHelpers(pid, highest));
