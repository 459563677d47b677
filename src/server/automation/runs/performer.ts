import { setMaxListeners } from 'node:events';
import type { Act, Outcome, Recorded, Task } from '../../../contract/automation/interpreter.ts';
import { RESULT_STEP, UNTESTED } from '../../../contract/automation/workflows.ts';
import { LIMITS } from '../../../contract/platform/limits.ts';
import { SHUTDOWN } from '../../platform/errors.ts';
import { Git } from '../../platform/git/git.ts';
import { changesBetween } from '../../platform/git/plumbing.ts';
import { newBranchName } from '../../workbench/workspaces/index.ts';
import { doAgentStep } from './agent-step.ts';
import { commandOf, doCommandStep } from './command-step.ts';
import { type Done, Job, outcomeOf } from './job.ts';
import { lateWorkBefore } from './late-work.ts';
import type { Parts } from './parts.ts';
import { problems } from './problems.ts';
import { render } from './prompts.ts';
import { requireRoom } from './room.ts';
import { Slots } from './slots.ts';
import { isForAgent } from './step-checks.ts';
import { isRefusal, sendsBack } from './verdicts.ts';
import type { Waits } from './waits.ts';
import { enterWorktree } from './workspace.ts';

/** Returns the function that does the steps of one execution. A visit that is stored as ended is not done again. */
export function performerFor(parts: Parts, runId: string, signal: AbortSignal, waits: Waits, record: Recorded[]): Act {
  /** Two loops may come back to one step at once, and it has one folder and one conversation. */
  const turns = new Map<string, Slots>();
  const underWay = new Map<string, { stopping: AbortController; outcome: Promise<Outcome> }>();
  const stopped = new Set<string>();
  const began = Date.now();
  let endings = record.reduce((most, { order = 0 }) => Math.max(most, order), 0);

  async function visit(job: Job): Promise<Outcome> {
    const { step, task } = job;
    if (outcomeOf(job).status !== 'halted' || job.signal.aborted) return outcomeOf(job);
    const takesTurns = !step.flow || (step.flow.node.kind === 'agent' && !task.purpose && !task.round?.of);
    const turn = (takesTurns && turns.get(step.id)) || new Slots(1);
    if (takesTurns) turns.set(step.id, turn);
    try {
      using _turn = await turn.take(job.signal);
      requireRoom(job);
      job.save({ status: 'running' });
      const handleStep = parts.stepHandlers.get(job.originKind);
      const done = await (handleStep ? handleStep(job, () => perform(job, began)) : perform(job, began));
      finish(job, step.flow ? { ...done, order: endings + 1 } : done);
      endings++;
    } catch (error) {
      if (job.signal.reason === SHUTDOWN) return { status: 'halted' };
      const status = job.signal.aborted ? 'halted' : step.optional ? 'complete' : 'failed';
      const failure = status !== 'halted' && { verdict: 'FAIL', error: job.words(error), endedAt: Date.now() };
      job.save({ status, order: undefined, ...failure });
    }
    if (job.visit.status !== 'halted') job.release();
    return outcomeOf(job);
  }

  /** Ends one visit of a process while the others go on: its agent stops, and its request is withdrawn. */
  async function stop(task: Task): Promise<Outcome> {
    if (signal.aborted) return { status: 'halted' };
    stopped.add(task.key);
    const { stopping, outcome } = underWay.get(task.key) ?? {};
    stopping?.abort();
    await outcome;
    const job = new Job(parts, runId, task, signal, waits);
    parts.db.transaction(() => {
      job.release();
      job.save({ status: task.stop, endedAt: job.visit.endedAt ?? Date.now() });
    });
    return { status: 'complete' };
  }

  return async (task) => {
    if (task.stop) return stop(task);
    // Temporal may bring a task after the order to stop it.
    if (stopped.has(task.key)) return { status: 'halted' };
    const stopping = new AbortController();
    const own = AbortSignal.any([signal, stopping.signal]);
    setMaxListeners(0, own);
    const outcome = visit(new Job(parts, runId, task, own, waits));
    underWay.set(task.key, { stopping, outcome });
    return outcome.finally(() => {
      underWay.delete(task.key);
      // An event may have been awaited in two ways, of which one is left.
      if (task.awaits) stopping.abort();
    });
  };
}

function finish(job: Job, done: Done): void {
  const { step, task } = job;
  const { verdict = '' } = done;
  const isSpent = task.isLastRound && sendsBack(step, verdict);
  const isRefused = isRefusal(step, verdict);
  const reason = isSpent ? problems.roundsSpent({ verdict, count: step.maxRounds }) : problems.declined({ reason: '' });
  const error = isSpent || (isRefused && !done.error) ? job.words(reason) : done.error;
  const output = done.output.slice(-LIMITS.stepOutputChars);
  job.save({ ...done, output, error, status: isSpent || isRefused ? 'failed' : 'complete', endedAt: Date.now() });
}

async function perform(job: Job, executionBegan: number): Promise<Done> {
  const { step, task, setup, run, visit, notes } = job;
  if (step.type === 'pick') return pick(job);
  if (!setup.repository) return work(job);
  const late = await lateWorkBefore(job, executionBegan);
  const commits = [...new Set([...task.after.flatMap((key) => job.visitAt(key)?.commit ?? run.base ?? []), ...late])];
  if (step.id === RESULT_STEP) return nameResult(job, setup.repository, commits);

  // A resumed visit must also get what was changed in earlier steps meanwhile. Clearing `from` makes its worktree
  // merge them again.
  const { from } = visit;
  if (late.some((commit) => !notes.lateWork?.includes(commit))) visit.from = undefined;
  const worktree = (job.worktree = await enterWorktree(job, setup.repository, commits));
  if (late.length > 0) {
    notes.lateWork = late;
    job.save({ from: from ?? visit.from });
  }
  try {
    return await work(job);
  } finally {
    // What a failed or halted step has done is kept too.
    if (job.signal.reason !== SHUTDOWN) job.save({ commit: await worktree.commit(job.commitMessage) });
  }
}

async function work(job: Job): Promise<Done> {
  const { step, task } = job;
  if (step.type === 'approval') {
    const { label, remark } = await job.askVerdict(task.key, render(job));
    return { output: remark, verdict: label };
  }
  if (step.requiresConfirmation) {
    const view = isForAgent(step)
      ? ({ kind: 'plan', plan: render(job) } as const)
      : ({ kind: 'command', command: (await commandOf(job)) ?? '' } as const);
    await job.requireApproval(`${task.key} confirm`, { kind: 'tool', view });
  }
  return isForAgent(step) ? doAgentStep(job) : doCommandStep(job);
}

/** Of the attempts that changed something and passed, the smallest change goes on. One that was not tested comes after those. */
async function pick(job: Job): Promise<Done> {
  const { parts, run, setup, task } = job;
  const git = new Git(setup.repository?.root ?? run.projectPath, parts.config.env);
  const attempts = await Promise.all(
    task.after.map(async (key) => {
      const { stepId = key, verdict, commit } = job.visitAt(key) ?? {};
      const changes = run.base && commit ? await changesBetween(git, run.base, commit) : [];
      const lines = changes.reduce((sum, { added, removed }) => sum + added + removed, 0);
      const merit = changes.length > 0 ? [UNTESTED, 'PASS'].indexOf(verdict ?? '') + 1 : 0;
      return { stepId, verdict, commit, lines, merit };
    }),
  );
  const ranked = attempts.toSorted((a, b) => b.merit - a.merit || a.lines - b.lines);
  const output = ranked
    .map(({ stepId, verdict, lines }, index) => `${index + 1}. ${stepId}: ${verdict}, ±${lines}`)
    .join('\n');
  const [best] = ranked;
  job.save({ output });
  if (!best?.merit) throw problems.noCandidate();
  return { output, verdict: best.stepId, from: run.base, commit: best.commit };
}

/** A retry gets a branch of another name, since the user may have built on the last. */
async function nameResult(job: Job, repository: { root: string; scope: string }, commits: string[]): Promise<Done> {
  const { parts, run, setup } = job;
  const git = new Git(repository.root, parts.config.env);
  const heads =
    commits.length > 1 ? (await git.text(['merge-base', '--independent', ...commits])).trim().split('\n') : commits;
  const ordered = commits.filter((commit) => heads.includes(commit));
  const commit =
    ordered.length > 1 ? await (await enterWorktree(job, repository, ordered)).head() : (ordered[0] ?? run.base ?? '');
  const done = { verdict: 'PASS', from: run.base, commit };
  const [before, after] = (await git.text(['rev-parse', `${run.base}^{tree}`, `${commit}^{tree}`])).split('\n');
  if (before === after) return { ...done, output: '' };
  const ending = [run.id.slice(0, 6), ...(setup.epoch > 0 ? [setup.epoch + 1] : [])].join('-');
  const branch = await newBranchName(git, run.prompt || run.name, ending);
  await git.run(['update-ref', `refs/heads/${branch}`, commit]);
  parts.store.update(run.id, { branch });
  return { ...done, output: branch };
}
