import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { markedProcesses } from './children.ts';

const SHELL_COMMAND = /^\S*sh (-\w+ )*-\w*c /;

/** Its parent's id, its group's, and its command line. Nothing if it has ended. */
async function describe(pid: number): Promise<string> {
  if (process.platform !== 'linux')
    return (await promisify(execFile)('ps', ['-ww', '-o', 'ppid=,pgid=,command=', '-p', String(pid)])).stdout;
  const [stat, command] = await Promise.all(
    ['stat', 'cmdline'].map((name) => readFile(`/proc/${pid}/${name}`, 'utf8')),
  );
  const [, parent, group] = stat?.slice(stat.lastIndexOf(')') + 2).split(' ') ?? [];
  return `${parent} ${group} ${command?.replaceAll('\0', ' ')}`;
}

/**
 * Among the processes with a mark in their environment, those that a shell has left behind with `&`, and the shells that
 * still run a command. A daemon, such as Gradle's, leads a group of its own and is neither.
 */
export async function looseCommands(mark: string): Promise<Set<number>> {
  const [marked, loose] = [await markedProcesses([mark]), new Set<number>()];
  for (const pid of marked) {
    const [, parent, group, command = ''] = /^\s*(\d+)\s+(\d+)\s+(.*)/.exec(await describe(pid).catch(() => '')) ?? [];
    if (group && (Number(group) === pid ? SHELL_COMMAND.test(command) : !marked.includes(Number(parent))))
      loose.add(pid);
  }
  return loose;
}
