import type { CheckReport } from '../../contract/workspaces.ts';
import type { Checks } from './checks.ts';
import { QUIET } from './git/plumbing.ts';
import type { Parts } from './parts.ts';
import { problems } from './problems.ts';
import type { Landed, Landing } from './store.ts';
import { Trial } from './trial.ts';
import type { Work } from './work.ts';

/** Somebody may commit to the target during each check. */
const MOST_TRIES = 5;

/** Merges a commit with its target, checks that, and moves the target only on green. Else it returns what failed. */
export async function attemptLanding(
  parts: Parts,
  checks: Checks,
  work: Work,
  landing: Landing & { commit: string },
  signal: AbortSignal,
): Promise<Landed | CheckReport> {
  const { record, target } = work;
  if (!target) throw problems.noTarget();
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const from = await target.tip();
    const standing = await work.standing();
    const { tip, lacksBase } = standing;
    using follower = checks.follower(record.id, { work: landing.commit, tip });
    await using trial = await Trial.open(parts, work, standing.onto, {
      ...landing,
      isAsked: true,
      signal,
      ...follower,
    });
    if (lacksBase && (await trial.merge(record.start, `Merge ${record.base}`)).length > 0)
      throw problems.baseHasDiverged({ base: record.base ?? '', target: target.name });
    const onto = lacksBase ? await trial.worktree.head() : tip;
    const conflicts = await trial.merge(landing.commit, landing.message);
    if (conflicts.length > 0) return trial.conflict(conflicts);

    const mode = record.mustSquash || (standing.onto !== tip && !lacksBase) ? 'squash' : landing.mode;
    const landed = { mode, before: tip, onto, work: landing.commit, start: record.start };
    // As when it has been merged by hand.
    if (await trial.isSameAs(onto)) return { ...landed, commit: tip, onto: tip, isTested: false, at: Date.now() };
    await target.rehearse(tip, await trial.worktree.head());
    await trial.prepare();
    const commit = await trial.commit(onto, landing.message, mode === 'merge' ? landing.commit : undefined);
    const report = await trial.check();
    if (report.status === 'failed') return report;

    signal.throwIfAborted();
    const arriving = { ...landed, commit, isTested: report.status === 'passed', at: Date.now() };
    parts.store.update(record.id, { landing: { ...landing, arriving } });
    if (!(await target.move(from, commit, 'forward'))) continue;
    if (!from)
      await work.checkout.git.attempt([
        ...QUIET,
        'branch',
        `--set-upstream-to=refs/remotes/${record.base}`,
        target.name,
      ]);
    return arriving;
  }
  throw problems.targetKeepsMoving({ target: target.name });
}
