import { readFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { Prepared } from './parts.ts';
import { firstIn, hashOf } from './project-files.ts';

/** Whether an ignored file or folder in a worktree may be deleted for good. In doubt, it may not. */
export async function canBeRebuilt(root: string, relativePath: string, prepared?: Prepared): Promise<boolean> {
  const path = join(root, relativePath);
  const copied = prepared?.copies[relativePath];
  if (copied) return copied === (await readFile(path).then(hashOf, () => undefined));
  if (basename(path) === 'node_modules') return !!firstIn(dirname(path), ['package.json']);
  return !!firstIn(path, ['pyvenv.cfg', 'CACHEDIR.TAG']);
}
