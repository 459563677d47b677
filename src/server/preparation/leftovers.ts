import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Job } from './parts.ts';
import { hideFromGit } from './placing.ts';
import { firstIn } from './project-files.ts';

const LOCKFILE =
  /(^|\/)(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|(yarn|bun|uv|poetry|Cargo)\.lock|bun\.lockb|go(\.work)?\.sum)$/;
const INSTALLED = /(^|\/)(node_modules|__pycache__|[^/]+\.egg-info)\/$/;

/** A folder that is wholly untracked is one entry, with a slash at its end. */
export const untracked = ({ worktree }: Job) =>
  worktree.records(['ls-files', '-z', '--others', '--exclude-standard', '--directory']);

/** Does `work`, and then takes back what it did to lockfiles, so that none of it counts as the agent's. */
export async function leavingNoChanges(job: Job, work: () => Promise<void>): Promise<void> {
  const before = await untracked(job);
  const read = (path: string) => readFile(join(job.to, path)).catch(() => undefined);
  const lockfiles = [...job.tracked, ...before].filter((path) => LOCKFILE.test(path));
  const saved = new Map(await Promise.all(lockfiles.map(async (path) => [path, await read(path)] as const)));
  try {
    await work();
  } finally {
    for (const [path, bytes] of saved)
      if (bytes && !(await read(path))?.equals(bytes)) await writeFile(join(job.to, path), bytes);
    for (const path of await untracked(job)) {
      if (LOCKFILE.test(path) && !saved.has(path)) await rm(join(job.to, path));
      else if (INSTALLED.test(path) || firstIn(join(job.to, path), ['pyvenv.cfg']))
        await hideFromGit(join(job.to, path));
    }
  }
}
