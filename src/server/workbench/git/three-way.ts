import { mkdtempDisposable, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Git } from '../../platform/git/git.ts';

const ORDER = ['ours', 'base', 'theirs'] as const;
/** git's exit code counts the conflicts, up to this. A higher one is a refusal, as for a binary file. */
const MOST_CONFLICTS = 127;

type Sides<Value> = Record<(typeof ORDER)[number], Value>;

/** Both sides' changes to a text, or nothing if they overlap or a side is binary. It needs no repository. */
export async function mergeThreeWay(git: Git, sides: Sides<Buffer>): Promise<Buffer | undefined> {
  const merged = await mergeWithMarkers(git, sides);
  return merged?.isClean ? merged.bytes : undefined;
}

/** Both sides' changes to a text, with labelled markers or `winner`'s lines where they overlap. Nothing if a side is binary. */
export async function mergeWithMarkers(
  git: Git,
  sides: Sides<Buffer>,
  labels?: Sides<string>,
  winner?: 'ours' | 'theirs',
) {
  await using folder = await mkdtempDisposable(join(tmpdir(), 'madang-merge-'));
  const pathOf = (side: string) => join(folder.path, side);
  await Promise.all(ORDER.map((side) => writeFile(pathOf(side), sides[side])));
  const named = ORDER.flatMap((side) => ['-L', labels?.[side] ?? side]);
  const { code, stdout } = await git.attempt(
    [
      '-c',
      'merge.conflictStyle=merge',
      'merge-file',
      '--stdout',
      ...(winner ? [`--${winner}`] : []),
      ...named,
      ...ORDER.map(pathOf),
    ],
    { maxBytes: Infinity },
  );
  return code === null || code > MOST_CONFLICTS ? undefined : { bytes: stdout, isClean: code === 0 };
}
