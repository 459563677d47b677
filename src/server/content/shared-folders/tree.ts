import { posix } from 'node:path';
import type { Side } from '../../../contract/content/shared-folders.ts';
import { LIMITS } from '../../../contract/platform/limits.ts';
import type { Change } from '../../../contract/workbench/git.ts';
import { foldersOf } from '../../platform/paths.ts';
import { problems } from './problems.ts';

export interface Blob {
  hash: string;
  bytes: number;
}

/** All files of one state of a folder, by their paths in it. */
export type Tree = ReadonlyMap<string, Blob>;

/** Hidden files configure agents and git, and a folder that holds HEAD may be taken for a repository. */
const REFUSED = /^(\.|$|HEAD$|git~\d)|[\\\p{Cc}]/iu;

export const isAllowedName = (file: string) =>
  file.length <= 1000 &&
  file.isWellFormed() &&
  file.split('/').every((part) => !REFUSED.test(part) && Buffer.byteLength(part) <= 255);

export function requireName(given: string): string {
  const file = given.normalize().replace(/^\/+|\/+$/g, '');
  if (!isAllowedName(file)) throw problems.badName({ file: given.slice(0, 200) });
  return file;
}

/** Where a move ends. It goes into `to` if that ends with a slash, or if a file is moved to a subfolder. */
export function targetOf(tree: Tree, from: string, to: string): string {
  const isSubfolder = () => tree.keys().some((file) => file.startsWith(`${requireName(to)}/`));
  const goesInside = to.endsWith('/') || (tree.has(from) && isSubfolder());
  return requireName(goesInside ? `${to.replace(/\/+$/, '')}/${posix.basename(from)}` : to);
}

export const bytesOf = (tree: Tree) => tree.values().reduce((sum, { bytes }) => sum + bytes, 0);

export function requireRoom(tree: Tree): void {
  if (tree.size > LIMITS.folderFiles || bytesOf(tree) > LIMITS.folderBytes)
    throw problems.tooFull({ count: LIMITS.folderFiles, size: LIMITS.folderBytes / 1024 / 1024 });
}

/** With these files added. None may be another's folder, or differ from one in letter case alone. */
export function withFiles(tree: Tree, added: [string, Blob][]): Tree {
  const files = new Set(tree.keys().map((file) => file.toLowerCase()));
  const folders = new Set(files.values().flatMap(foldersOf));
  for (const [file] of added) {
    const folded = file.toLowerCase();
    if (files.has(folded) || folders.has(folded) || foldersOf(folded).some((folder) => files.has(folder)))
      throw problems.taken({ file });
    files.add(folded);
    for (const folder of foldersOf(folded)) folders.add(folder);
  }
  return new Map([...tree, ...added]);
}

export const without = (tree: Tree, isGone: (file: string) => boolean): Tree =>
  new Map(tree.entries().filter(([file]) => !isGone(file)));

export function changesBetween(before: Tree, after: Tree): Change[] {
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((file) => before.get(file)?.hash !== after.get(file)?.hash)
    .toSorted()
    .map((file) => ({ file, kind: before.has(file) ? (after.has(file) ? 'modified' : 'deleted') : 'added' }));
}

export interface Sides {
  base: Tree;
  folder: Tree;
  variation: Tree;
}

/** The files that both sides have changed, each in its own way. */
export const changedByBoth = ({ base, folder, variation }: Sides): string[] =>
  changesBetween(base, variation)
    .map(({ file }) => file)
    .filter((file) => ![base, variation].some((other) => other.get(file)?.hash === folder.get(file)?.hash));

/**
 * The folder with what the variation changed. `joined` has the files whose two changes fit together.
 * A conflict that `chosen` does not give to the variation stays as the folder has it.
 */
export function merge(sides: Sides, joined: Tree, chosen: ReadonlyMap<string, Side> = new Map()) {
  const { base, folder, variation } = sides;
  const conflicts = new Set(changedByBoth(sides).filter((file) => !joined.has(file)));
  const isTaken = (file: string) => !conflicts.has(file) || chosen.get(file) === 'variation';
  const changed = changesBetween(base, variation).map(({ file }) => file);
  const tree = new Map(folder);
  for (const file of changed) if (!variation.has(file) && isTaken(file)) tree.delete(file);

  // One side may have made a file where the other has a folder, or one whose name differs only in letter case.
  const kept = new Map(tree.keys().map((file) => [file.toLowerCase(), file]));
  const under = Map.groupBy(
    kept.entries().flatMap(([folded, file]) => foldersOf(folded).map((parent) => [parent, file] as const)),
    ([parent]) => parent,
  );
  for (const file of changed) {
    const [blob, folded] = [joined.get(file) ?? variation.get(file), file.toLowerCase()];
    if (!blob) continue;
    const inTheWay = [
      ...[folded, ...foldersOf(folded)].flatMap((name) => kept.get(name) ?? []).filter((other) => other !== file),
      ...(under.get(folded) ?? []).map(([, inner]) => inner),
    ];
    if (inTheWay.length > 0) conflicts.add(file);
    if (!isTaken(file)) continue;
    for (const other of inTheWay) tree.delete(other);
    tree.set(file, blob);
  }
  return { tree: tree as Tree, conflicts };
}
