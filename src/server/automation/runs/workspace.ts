import { hash } from 'node:crypto';
import { join } from 'node:path';
import { RESULT_STEP } from '../../../contract/automation/workflows.ts';
import { encodeProjectPath } from '../../../contract/platform/project-id.ts';
import type { Worktree } from '../../workbench/workspaces/index.ts';
import { converse, newStepConversation } from './conversation.ts';
import type { Job } from './job.ts';
import { problems } from './problems.ts';
import { resolveConflicts } from './prompts.ts';

/**
 * Ids that differ only in letter case or script get a hash, since file systems and agents would otherwise confuse
 * their folders.
 */
const folderName = (id: string) => (/^[a-z0-9-]+$/.test(id) ? id : `${id}-${hash('sha1', id).slice(0, 4)}`);

type Repository = { root: string; scope: string };

function claimFolder({ parts, run, step, setup }: Job, repository: Repository) {
  const root = parts.workspaces.rootOf(run.id, folderName(step.id));
  const folder = join(root, repository.scope);
  const place = { root, path: folder, projectPath: run.projectPath, actor: setup.actor };
  return { folder, own: parts.workspaces.claim(run.id, folderName(step.id), place) };
}

/** Merges commits for a step that has no folder of its own, in a worktree that is removed afterwards. */
export async function joinCommits(job: Job, repository: Repository, commits: string[], title: string): Promise<string> {
  job.visit.from = undefined;
  const head = await (await enterWorktree(job, repository, commits)).head();
  await claimFolder(job, repository).own.remove(title);
  job.save({ folder: undefined, projectId: undefined });
  return head;
}

/** The step's worktree, with the work of all before it merged in. */
export async function enterWorktree(job: Job, repository: Repository, commits: string[]): Promise<Worktree> {
  const { parts, run, step, setup, visit } = job;
  const { folder, own } = claimFolder(job, repository);
  const [first = run.base ?? ''] = commits;
  const { worktree, isNew } = await own.open(first);
  const prepare = async () => {
    const { status, output } = await own.prepare({ language: setup.language, signal: job.signal });
    job.failedSetup = status === 'failed' ? output : undefined;
  };
  // Nothing runs in the folder of an approval, or in the one that joins the result.
  const isWorkedIn = step.type !== 'approval' && step.id !== RESULT_STEP;
  if (!visit.folder) {
    const isFirstVisit = !parts.store.visits(run.id).some((other) => other.stepId === step.id && other.folder);
    if (isFirstVisit && !isNew) await worktree.restart(first);
    job.save({ folder, projectId: encodeProjectPath(folder) });
  }
  if (!visit.from) job.save({ from: await joinAll(job, worktree, commits, isNew ? first : undefined) });
  if (isWorkedIn) await prepare();
  return worktree;
}

/** Returns the head. `known` is the commit of a worktree that nobody has worked in. */
async function joinAll(job: Job, worktree: Worktree, commits: string[], known: string | undefined): Promise<string> {
  const message = `Join the work before ${job.step.id}`;
  if (worktree.isMerging) await settleConflict(job, worktree);
  let head = known ?? (await worktree.commit(message));
  for (const commit of commits.filter((other) => other !== head)) {
    if (!(await worktree.merge(commit, message))) await settleConflict(job, worktree);
    head = await worktree.commit(message);
  }
  return head;
}

/** An agent tries first. What it leaves unresolved goes to the inbox. */
async function settleConflict(job: Job, worktree: Worktree): Promise<void> {
  // The question changes with what the person does in the folder, so their answer would not be found again.
  using _staying = job.stayInMemory();
  const conflict = (job.notes.conflict ??= { files: await worktree.conflicts(), asks: 0 });
  const briefing = resolveConflicts(conflict.files.map((file) => join(worktree.root, file)));
  let isTrusted = await converse(job, (conflict.talk ??= newStepConversation(briefing)), briefing).then(
    () => true,
    () => (job.signal.throwIfAborted(), false),
  );
  conflict.talk.due = undefined;
  const unresolved = () => conflict.files.filter((file) => !isTrusted || worktree.hasMarkers(file));
  for (let files; (files = unresolved()).length > 0; isTrusted = true) {
    const question = job.words(problems.pleaseResolve({ files: files.join(', '), path: worktree.root }));
    await job.choose(`${job.task.key} ${await worktree.head()} ${conflict.asks}`, question, [
      job.words(problems.resolved()),
    ]);
    conflict.asks++;
  }
  job.notes.conflict = undefined;
  job.save({ failures: 0, error: undefined });
}
