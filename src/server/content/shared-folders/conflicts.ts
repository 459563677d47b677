import { posix } from 'node:path';
import type { Side } from '../../../contract/content/shared-folders.ts';
import type { Repository } from './repository.ts';
import { type Blob, type Sides, type Tree, changedByBoth, merge } from './tree.ts';

type Chosen = ReadonlyMap<string, Side>;

/** Of the texts that both sides changed: those whose changes fit together, and the others with git's marks. */
async function joinTexts(
  repository: Repository,
  sides: Sides,
  chosen?: Chosen,
): Promise<{ joined: Tree; marked: Tree }> {
  const [joined, marked] = [new Map<string, Blob>(), new Map<string, Blob>()];
  for (const file of changedByBoth(sides)) {
    const [ours, theirs] = [sides.folder.get(file), sides.variation.get(file)];
    const both = ours && theirs && (await repository.join(ours, sides.base.get(file), theirs, chosen?.get(file)));
    if (both) (both.isClean ? joined : marked).set(file, both.blob);
  }
  return { joined, marked };
}

/** In a text, a chosen side wins only the lines that collide. */
export async function mergeSides(repository: Repository, sides: Sides, chosen?: Chosen) {
  return merge(sides, (await joinTexts(repository, sides, chosen)).joined, chosen);
}

/** A state that holds both sides of every conflict, and what to tell the agent that settles them. */
export async function layOut(repository: Repository, sides: Sides, title: string) {
  const { joined, marked } = await joinTexts(repository, sides);
  const { tree: merged, conflicts } = merge(sides, joined);
  const tree = new Map(merged);
  const notes = [...conflicts].map((file) => {
    const [text, own] = [marked.get(file), sides.variation.get(file)];
    if (text) tree.set(file, text);
    if (text) return `- ${file} has both, between conflict marks.`;
    if (!own) return `- ${file} was changed in the folder, and deleted in the variation.`;
    const { name, ext } = posix.parse(file);
    const beside = `${name.slice(0, 60).toWellFormed()}.variation-${own.hash.slice(0, 6)}${ext}`;
    tree.set(beside, own);
    return `- The variation's ${file} is here as ${beside}. Join it with what the folder has at that name, if anything, and delete it.`;
  });
  const prompt = `The variation "${title}" and its folder changed the same files. Settle each, keeping what both meant, and say what you chose.\n\n${notes.join('\n')}`;
  return { tree: tree as Tree, prompt, count: conflicts.size };
}
