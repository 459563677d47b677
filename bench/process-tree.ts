import { readFileSync, readdirSync, readlinkSync, realpathSync } from 'node:fs';
import { CLAUDE_BINARY } from '../demo/sandbox.ts';

const AGENT = realpathSync(CLAUDE_BINARY);

/** Linux only, as is all in this file. */
export const readProc = (pid: number, name: string) => readFileSync(`/proc/${pid}/${name}`, 'utf8');

function unlessGone<T>(look: () => T, otherwise: T): T {
  try {
    return look();
  } catch {
    return otherwise;
  }
}

/** The name before them may hold spaces. */
const statFields = (pid: number) => readProc(pid, 'stat').split(') ').at(-1)?.split(' ') ?? [];
const terminalOf = (pid: number) => statFields(pid)[4];
const NO_TERMINAL = '0';

function childrenOf(pid: number): number[] {
  // Some kernels do not list children. That must be an error, or helpers would go uncounted.
  readProc(process.pid, `task/${process.pid}/children`);
  return unlessGone(() => readdirSync(`/proc/${pid}/task`), [])
    .flatMap((thread) => unlessGone(() => readProc(pid, `task/${thread}/children`), '').match(/\d+/g) ?? [])
    .map(Number);
}

/** Every descendant but the user's own work: an agent, a terminal's shell, and whatever those have started. */
function helpersOf(pid: number): number[] {
  function isHelper(child: number) {
    // Between its fork and its exec, any child looks like a second server.
    if (readProc(child, 'cmdline') === readProc(pid, 'cmdline')) return false;
    const isShell = ![NO_TERMINAL, terminalOf(pid)].includes(terminalOf(child));
    return !isShell && readlinkSync(`/proc/${child}/exe`) !== AGENT;
  }
  return childrenOf(pid)
    .filter((child) => unlessGone(() => isHelper(child), false))
    .flatMap((child) => [child, ...helpersOf(child)]);
}

export const sumOverHelpers = (pid: number, amountOf: (helper: number) => number): number =>
  helpersOf(pid).reduce((total, helper) => total + unlessGone(() => amountOf(helper), 0), 0);

const MS_PER_TICK = 10;

/** User and system time, with that of threads and children that have ended. */
const ownCpuMs = (pid: number): number =>
  statFields(pid)
    .slice(11, 15)
    .reduce((total, ticks) => total + Number(ticks) * MS_PER_TICK, 0);

/** What a server and its helpers have used since it started. */
export const cpuMs = (pid: number): number => ownCpuMs(pid) + sumOverHelpers(pid, ownCpuMs);
