import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { isWithin } from '../platform/paths.ts';

/** Without a byte order mark, and with plain line ends. Undefined if there is no such file. */
export async function readText(path: string): Promise<string | undefined> {
  const bytes = await readFile(path).catch(() => undefined);
  return bytes && new TextDecoder().decode(bytes).replaceAll('\r\n', '\n');
}

export const hashOf = (data: string | Buffer) => createHash('sha256').update(data).digest('hex');

export const firstIn = (folder: string, names: string[]) => names.find((name) => existsSync(join(folder, name)));

/** A folder and those above it, up to the root. */
export function foldersUp(root: string, folder: string): string[] {
  return isWithin(folder, root) || !isWithin(root, folder) ? [folder] : [folder, ...foldersUp(root, dirname(folder))];
}

export const IS_WINDOWS = process.platform === 'win32';

/** As one word of a script. */
export function quoted(word: string): string {
  if (/^[\w./-]+$/.test(word)) return word;
  return IS_WINDOWS ? `"${word}"` : `'${word.replaceAll("'", `'\\''`)}'`;
}
