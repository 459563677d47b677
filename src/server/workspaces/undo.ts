import type { Language } from '../../contract/languages.ts';
import type { Git } from '../git/index.ts';
import type { Actor } from '../platform/tables.ts';
import { contains, sketchCommit, treeOf } from './git/plumbing.ts';
import type { Parts } from './parts.ts';
import { problems } from './problems.ts';
import type { Landed } from './store.ts';
import { Trial } from './trial.ts';
import type { Work } from './work.ts';

const OUTPUT_CHARS = 2000;

/** Where the work stands once its landing has been taken back. */
export interface Reopening {
  start: string;
  commit: string;
  mustSquash?: boolean;
}

const isPushed = async (git: Git, commit: string) =>
  (await git.text(['for-each-ref', '--count=1', `--contains=${commit}`, 'refs/remotes'])) !== '';

/**
 * Takes a landing back. The target goes back if the landing is its last commit and has not been pushed. Otherwise a
 * commit reverts it, which must pass the check like any other. `keep` gets the work before the target moves.
 */
export async function undoLanding(
  parts: Parts,
  work: Work,
  landed: Landed,
  order: { actor: Actor; language: Language; keep(commit: string): Promise<unknown> },
): Promise<Reopening> {
  const [{ git }, { target }] = [work.checkout, work];
  const tip = await target?.tip();
  if (!target || !tip) throw problems.unknownBase({ name: target?.name ?? '' });
  // A squash's own commits may have been collected as garbage by now.
  const asLanded = (await contains(git, landed.work, landed.start))
    ? { start: landed.start, commit: landed.work, mustSquash: landed.mustSquash }
    : { start: landed.onto, commit: landed.commit };
  if (tip === landed.commit && !(await isPushed(git, tip))) {
    await order.keep(asLanded.commit);
    if (await target.move(tip, landed.before, 'back')) return asLanded;
    throw problems.targetKeepsMoving({ target: target.name });
  }

  // After an amend or a rebase the target has lost the commit, and may still have its changes.
  const hasCommit = await contains(git, tip, landed.commit);
  const onto = hasCommit ? tip : await sketchCommit(git, await treeOf(git, tip), [tip, landed.commit]);
  await using trial = await Trial.open(parts, work, onto, {
    ...order,
    isAsked: true,
    signal: parts.closing,
    onReport() {},
  });
  const conflicts = await trial.merge(
    await sketchCommit(git, await treeOf(git, landed.onto), [landed.commit]),
    'Revert',
  );
  if (conflicts.length > 0) throw problems.undoConflicts({ files: conflicts.join(', ') });
  if (await trial.isSameAs(tip)) {
    if (hasCommit) throw problems.cannotUndo();
    return order.keep(asLanded.commit).then(() => asLanded);
  }
  const subject = (await git.text(['rev-list', '--max-count=1', '--pretty=oneline', landed.commit]))
    .trim()
    .replace(/^\w+ /, '');
  await trial.prepare();
  const revert = await trial.commit(tip, `Revert "${subject}"\n\nThis reverts commit ${landed.commit}.\n`);
  const { status, output } = await trial.check();
  if (status === 'failed') throw problems.undoFailsCheck({ output: output.slice(-OUTPUT_CHARS).toWellFormed() });
  // Its old commits are in the target's history for good, so merging them again would bring nothing.
  const commit = await sketchCommit(git, await treeOf(git, tip), [revert]);
  await order.keep(commit);
  if (!(await target.move(tip, revert, 'forward'))) throw problems.targetKeepsMoving({ target: target.name });
  return { start: revert, commit };
}
