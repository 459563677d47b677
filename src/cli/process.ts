import { readFile } from 'node:fs/promises';
import type { ProcessCheck } from '../contract/automation/processes.ts';
import { checkFile } from '../server/automation/processes/index.ts';
import { diskError } from '../server/platform/disk.ts';
import { UserError } from '../server/platform/errors.ts';
import { plain } from './terminal-text.ts';

const lineOf = ({ id, type, name, reason }: ProcessCheck['notes'][number]) =>
  `  ${type} ${name ? `"${name}"` : id}: ${reason}`;

export async function processCommand([verb, file, ...rest]: string[], flags: { json: boolean }) {
  if (verb !== 'check' || !file || rest.length > 0) throw new UserError(400, 'Usage: madang process check FILE');
  const check = await checkFile(await readFile(file).catch((error: unknown) => Promise.reject(diskError(error, file))));
  if (flags.json) return console.log(JSON.stringify(check));
  const { activities, unsupported, notes } = check;
  const lines = [
    `${activities} activities. ${unsupported.length > 0 ? 'It cannot start:' : 'It can start.'}`,
    ...unsupported.map(lineOf),
    ...(notes.length > 0 ? ['Good to know:', ...notes.map(lineOf)] : []),
  ];
  console.log(lines.map(plain).join('\n'));
}
