import { once } from 'node:events';
import { RESULT_STEP } from '../../../contract/automation/workflows.ts';
import { inBackground } from '../../platform/log.ts';
import { until } from '../../platform/until.ts';
import { type Done, type Job, NOT_ENDED, type Runs, runProblems } from '../runs/index.ts';
import type { TaskRow } from './board.ts';
import { wantedBy } from './contributions.ts';
import type { MemberRef } from './goals.ts';
import { inherit } from './inheritance.ts';
import type { TeamParts } from './parts.ts';
import { problems } from './problems.ts';

const TITLES_NAMED = 3;

/** Wraps the steps of a team's run, so that the run's status and branch agree with the board. */
export class GoalSteps {
  readonly #parts: TeamParts;
  readonly #runs: Runs;
  /** The runs whose result is made anew because the board has changed, and not because of Retry. */
  readonly #refreshing = new Set<string>();

  constructor(parts: TeamParts, runs: Runs) {
    this.#parts = parts;
    this.#runs = runs;
  }

  async handleStep(job: Job, usual: () => Promise<Done>): Promise<Done> {
    const team = this.#parts.goals.teamOf(job.run.id);
    // The team has a newer goal, so the members of this run would find nothing to do.
    if (!team) throw problems.superseded();
    await this.#parts.transfer.inTurn(team, () => inherit(this.#parts, team, job));
    if (job.step.id === RESULT_STEP) return this.#conclude(team, job, usual);
    const who = { team, id: job.step.id };
    await (job.visit.sessionId ? this.#resume(who, job) : this.#startOver(who));
    return usual();
  }

  /** Differs whenever the board would give the latest goal another result. */
  resultKeyOf(team: string): string {
    const { board, contributions, goals } = this.#parts;
    const run = goals.latest(team);
    if (!run || run.mergedAt || run.status === 'cancelled' || !goals.visitOf({ team, id: RESULT_STEP })) return '';
    const wanted = contributions.list(team).filter(wantedBy(board.list(team)));
    const changes = wanted.filter(({ runId, endCommit, startCommit }) => runId === run.id && endCommit !== startCommit);
    return JSON.stringify([changes.map(({ id }) => id), this.#unfinished(team).map(({ id }) => id)]);
  }

  /** Builds the result of an ended goal again. Resolves when that is done, or when it needs an agent or a person. */
  async refresh(team: string): Promise<void> {
    const { goals } = this.#parts;
    const { id, status } = goals.require(team);
    if (status === 'paused' || (await goals.isInCheckout(team))) return;
    this.#refreshing.add(id);
    await this.#runs.retry(id, RESULT_STEP);
    const { store } = this.#runs;
    const isSettled = () =>
      store.get(id)?.status !== 'running' ||
      store
        .visits(id)
        .some((visit) => visit.stepId === RESULT_STEP && (visit.sessionId || /^(waiting|queued)$/.test(visit.status)));
    await until(store.changed, isSettled);
  }

  /** A turn that was cut short goes on, unless its task has been taken away meanwhile. */
  async #resume(who: MemberRef, job: Job): Promise<void> {
    const { board, contributions, transfer, stops } = this.#parts;
    const { taskId } = contributions.openIn(who.team, job.run.id).find(({ member }) => member === who.id) ?? {};
    const task = board.list(who.team).find(({ id }) => id === taskId);
    const mayGoOn = task?.status === 'pending' || (task?.status === 'in_progress' && task.claimant === who.id);
    const { talk } = job.notes;
    if (talk?.due && (stops.isStopped(who) || (taskId && !mayGoOn))) {
      stops.stop(who);
      Object.assign(talk, { due: undefined, sends: talk.sends + 1 });
    }
    await transfer.resume(who);
  }

  /** After Retry a member has a new conversation and a fresh folder, so all that it did in this goal is to do again. */
  async #startOver({ team, id }: MemberRef): Promise<void> {
    const { board, contributions, goals, transfer, roster, stops } = this.#parts;
    await transfer.inTurn(team, async () => {
      const run = goals.require(team);
      const own = contributions
        .list(team)
        .filter((each) => each.runId === run.id && each.member === id && !each.isInherited && !each.isSuperseded);
      if (own.length === 0) return;
      roster.updateMember({ team, id }, { stopped: 0 });
      const redone = board.redo(
        team,
        own.map(({ taskId }) => taskId),
      );
      for (const { claimant, status } of redone)
        if (status === 'in_progress' && claimant !== id) stops.stop({ team, id: claimant });
      // The run keeps what its folder held.
      for (const each of own) contributions.update(each, { isSuperseded: 1, endCommit: each.endCommit ?? '' });
    });
  }

  async #conclude(team: string, job: Job, usual: () => Promise<Done>): Promise<Done> {
    const isRetry = !this.#refreshing.delete(job.run.id) && job.visit.output !== '';
    job.save({ output: '' });
    if (isRetry && this.#unfinished(team).length > 0) await this.#goOnWithUnfinished(team, job);
    const done = job.run.base ? await this.#gather(team, job).then(usual) : { output: '', verdict: 'PASS' };
    const unfinished = this.#unfinished(team);
    if (unfinished.length === 0) return done;
    const titles = unfinished.slice(0, TITLES_NAMED).map(({ title }) => title);
    const problem = problems.unfinished({ count: unfinished.length, titles: titles.join(', ') });
    job.save({ ...done, output: job.words(problem) });
    throw problem;
  }

  /** Sets each member's commit to hold just the work that the board counts. The run then merges those commits. */
  async #gather(team: string, job: Job): Promise<void> {
    const { goals, transfer } = this.#parts;
    const { store } = this.#runs;
    // Gathering again would not find the answer to a question about a conflict.
    using _staying = job.stayInMemory();
    const conflicts = await transfer.gather(team);
    const members = store.entries(job.run.id).flatMap((entry) => {
      const folder = conflicts.has(entry.visit.stepId) && goals.folderOf({ team, id: entry.visit.stepId });
      return folder ? { ...entry, folder } : [];
    });
    const ancestors = new Set<string>();
    for (const { folder } of members) {
      const head = await folder.worktree.head();
      for (const commit of await folder.commits()) if (commit !== head) ancestors.add(commit);
    }
    let isStale = job.visit.commit !== undefined;
    for (const { visit, notes, folder } of members) {
      const { worktree } = folder;
      // Another member may have gone on from here, and resolved them.
      const marked = ancestors.has(await worktree.head()) ? [] : await folder.unresolved();
      let files = [...new Set([...(conflicts.get(visit.stepId) ?? []), ...marked])];
      for (let round = 1; files.length > 0; round++, files = await folder.unresolved()) {
        const question = job.words(runProblems.pleaseResolve({ files: files.join(', '), path: worktree.root }));
        await job.choose(`${visit.key} ${await worktree.head()} ${round}`, question, [
          job.words(runProblems.resolved()),
        ]);
      }
      const commit = await worktree.commit(`Resolve the conflicts of ${visit.stepId}`);
      isStale ||= commit !== visit.commit;
      if (commit !== visit.commit) store.saveVisit(job.run.id, { ...visit, commit }, notes);
    }
    if (!isStale) return;
    job.notes.conflict = undefined;
    job.save({ folder: undefined, from: undefined, commit: undefined, sessionId: undefined });
  }

  /** Retry on a goal that failed for its tasks calls the members back, which takes a new execution of the run. */
  async #goOnWithUnfinished(team: string, job: Job): Promise<never> {
    const { board, roster } = this.#parts;
    const { store } = this.#runs;
    job.parts.db.transaction(() => {
      board.redo(
        team,
        this.#unfinished(team).map(({ id }) => id),
      );
      for (const member of roster.members(team)) roster.updateMember(member, { stopped: 0 });
      for (const { visit, notes } of store.entries(job.run.id)) {
        const talk = notes.talk && { ...notes.talk, due: undefined };
        if (visit.stepId !== RESULT_STEP) store.saveVisit(job.run.id, { ...visit, ...NOT_ENDED }, { ...notes, talk });
      }
    });
    inBackground(this.#runs.retry(job.run.id));
    if (!job.signal.aborted) await once(job.signal, 'abort');
    throw job.signal.reason;
  }

  /** The goal's tasks that failed or were left. One that a person holds back, or has added since, is not the goal's. */
  #unfinished(team: string): TaskRow[] {
    const { board, goals } = this.#parts;
    const run = goals.require(team);
    const endedAt = Math.max(...goals.memberSteps(team).map(({ visit }) => visit?.endedAt ?? 0));
    return board.list(team).filter(({ status, createdAt, completedAt }) => {
      if (createdAt > endedAt || status === 'done' || status === 'blocked') return false;
      return status !== 'failed' || (completedAt ?? 0) >= run.createdAt;
    });
  }
}
