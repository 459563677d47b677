import { hash } from 'node:crypto';
import { RESULT_STEP, Workflow } from '../../../contract/automation/workflows.ts';
import { LIMITS } from '../../../contract/platform/limits.ts';
import { encodeProjectPath } from '../../../contract/platform/project-id.ts';
import { SHUTDOWN, UserError } from '../../platform/errors.ts';
import { fenced } from '../../platform/fenced.ts';
import type { Git } from '../../platform/git/git.ts';
import { contains } from '../../platform/git/plumbing.ts';
import { FETCH } from '../../platform/git/settings.ts';
import { refsOfRun } from '../../workbench/workspaces/index.ts';
import { type Done, type PromptSource, type Job, joinCommits, verdictIn } from '../runs/index.ts';
import { type Claim, branchOf } from './claims.ts';
import type { Opened, Parts } from './parts.ts';
import { problems } from './problems.ts';
import { pushBranch } from './push.ts';
import type { Settings } from './settings.ts';
import { doneLabel, isLabel, sameState } from './states.ts';
import { Workspace } from './workspace.ts';

export const [PREPARE, WORK] = ['prepare', 'work'];
const GO_ON = 'The issue is still open. Go on from where you are, and end with a verdict as before.';
const NO_CHANGE =
  'No file has changed, so there is nothing for a pull request. Make the change, or end with "Verdict: BLOCKED".';
const RETRIED = 'You are asked to go on. This is the issue as it is now.';
const NEEDS_A_PERSON = new Set([
  'agentIsBlocked',
  'questionNotPosted',
  'nothingChanged',
  'turnsSpent',
  'stopped',
  'workspaceInTheWay',
]);
const SUMMARY_CHARS = 4000;

export function workflowOf({ slug, number, language, ...claim }: Claim, settings: Settings): Workflow {
  const agent = claim.agent ?? settings.agent;
  return Workflow.parse({
    name: `${slug}#${number}`.slice(-80),
    budget: settings.budget,
    tasks: [
      { id: PREPARE, type: 'command', title: problems.workspaceStep().inLanguage(language) },
      {
        id: WORK,
        type: 'agent',
        title: problems.agentStep().inLanguage(language),
        dependsOn: PREPARE,
        agent,
        model: claim.model ?? (agent === settings.agent ? settings.model : undefined),
        retries: 0,
        stallMinutes: settings.stallMs / 60_000,
        turnMinutes: settings.turnMs / 60_000,
      },
      { id: RESULT_STEP, type: 'command', dependsOn: WORK },
    ],
  });
}

/** An agent's reply without its verdict. As code, so that nothing in it mentions a person, closes an issue or loads a picture. */
function quoted(reply: string): string {
  const text = reply
    .replace(/(?<=^|\n)[ *_#]*verdict\W{1,12}\w+\W*$/i, '')
    .trim()
    .slice(0, SUMMARY_CHARS);
  return text && fenced(text);
}

/** The three steps from an issue to its pull request. Each can be done again after a crash. */
export class IssueRun {
  readonly #parts: Parts;
  readonly #claim: Claim;

  constructor(parts: Parts, runId: string) {
    const claim = parts.claims.get(runId);
    if (!claim) throw problems.noIssueRun();
    this.#parts = parts;
    this.#claim = claim;
  }

  get number(): number {
    return this.#claim.number;
  }

  async handleStep(job: Job, usual: () => Promise<Done>): Promise<Done> {
    const { claims } = this.#parts;
    const { runId, stage } = this.#claim;
    // A person has resumed or retried a run that the harness had let go of.
    if (stage === 'parked' || stage === 'closed') {
      if (
        claims
          .open(this.#claim.projectPath)
          .some((other) => other.number === this.#claim.number && other.runId !== runId)
      )
        throw problems.issueIsTaken({ number: this.#claim.number });
      claims.update(runId, { stage: 'taken', state: undefined });
    }
    claims.update(runId, { isGivenUp: false });
    try {
      if (job.step.id === WORK) return await this.#work(job, usual);
      return await (job.step.id === PREPARE ? this.#prepare(job) : this.#publish(job));
    } catch (error) {
      if (error instanceof UserError && NEEDS_A_PERSON.has(error.problem ?? ''))
        claims.update(runId, { isGivenUp: true });
      throw error;
    }
  }

  /** The agent goes on until it has changed something, and does not ask for more turns. */
  async nextPrompt({ talk, error }: Parameters<PromptSource>[0]): Promise<string | undefined> {
    if (error) throw error;
    const verdict = verdictIn(talk.reply ?? '', ['DONE', 'CONTINUE', 'BLOCKED']);
    if (verdict === 'BLOCKED') throw problems.agentIsBlocked();
    const { settings } = await this.#parts.setups.current(this.#claim.projectPath);
    const isLast = talk.sends >= settings.maxTurns;
    if (verdict === 'CONTINUE' && !isLast) return GO_ON;
    const workspace = new Workspace(this.#parts, this.#claim, settings);
    const hasChanged = await (await workspace.ownWork()).isIn(await workspace.save());
    if (hasChanged && verdict !== 'CONTINUE') return undefined;
    if (isLast) throw problems[hasChanged ? 'turnsSpent' : 'nothingChanged']({ count: talk.sends });
    return NO_CHANGE;
  }

  /** WORKFLOW.md may have come to name another repository. */
  async #open(): Promise<Opened> {
    const { projectPath, slug, number } = this.#claim;
    const opened = await this.#parts.setups.open(projectPath);
    if (!sameState(opened.tracker.slug, slug)) throw problems.issueIsNotOpen({ number });
    return opened;
  }

  /** From the issue as it is now. Anyone may comment, so only a person's doing brings newer comments to the agent. */
  async #prompt(job: Job, { tracker, settings }: Opened): Promise<string> {
    const { runId, number, slug, state = 'open', attempt, retriedIn, lastComment = Infinity } = this.#claim;
    const issue = await tracker.get(number);
    if (!issue) throw problems.issueIsNotOpen({ number });
    const comments = (await tracker.comments(number)).filter(
      ({ id }) => job.setup.epoch !== retriedIn || id <= lastComment,
    );
    this.#parts.claims.update(runId, { title: issue.title, lastComment: comments.at(-1)?.id ?? 0 });
    const { renderPrompt } = await import('./prompt.ts');
    return renderPrompt(settings.prompt, { issue, comments, slug, state, attempt });
  }

  /** Its output is the agent's prompt. */
  async #prepare(job: Job): Promise<Done> {
    const { claims, runs } = this.#parts;
    const opened = await this.#open();
    const output = await this.#prompt(job, opened);
    const start = await new Workspace(this.#parts, this.#claim, opened.settings).prepare(opened, job.signal);
    claims.update(job.run.id, { start });
    runs.store.update(job.run.id, { base: start });
    const [target, { projectPath, actor, language }] = [await opened.tracker.defaultBranch(), this.#claim];
    const goal = job.run.prompt || job.run.name;
    this.#parts.workspaces.begin(
      job.run.id,
      { start, base: `origin/${target}`, target },
      { projectPath, actor, language, goal },
    );
    return { output, verdict: 'PASS' };
  }

  /** At first, and after each retry. */
  async #brief(job: Job): Promise<void> {
    const { notes, setup, run } = job;
    if (notes.talk && setup.epoch === (this.#claim.shownIn ?? 0)) return;
    const prompt = await this.#prompt(job, await this.#open());
    notes.talk = { passedOver: [], sends: 0, ...notes.talk, due: notes.talk ? `${RETRIED}\n\n${prompt}` : prompt };
    job.save();
    this.#parts.claims.update(run.id, { shownIn: setup.epoch });
  }

  /** The same question is posted once, however often the step is entered. */
  async #postQuestion(job: Job): Promise<void> {
    const { runId, number } = this.#claim;
    const reply = job.notes.talk?.reply ?? '';
    job.save({ output: reply.slice(-LIMITS.stepOutputChars) });
    const text = `${job.words(problems.agentAsks())}\n\n${quoted(reply)}`.trim();
    try {
      await (await this.#open()).tracker.comment(number, text, `<!-- madang ${runId} ${hash('sha1', text)} -->`);
    } catch (error) {
      throw problems.questionNotPosted({ reason: job.words(error) });
    }
  }

  async #work(job: Job, usual: () => Promise<Done>): Promise<Done> {
    await this.#brief(job);
    const { projectPath, workspace: folder, start } = this.#claim;
    const workspace = new Workspace(this.#parts, this.#claim, (await this.#parts.setups.current(projectPath)).settings);
    // The project's hooks must not run again with each answer.
    using _staying = job.stayInMemory();
    await workspace.enter(job.signal);
    job.save({ folder, projectId: encodeProjectPath(folder), from: start });
    try {
      await workspace.run('before_run', job.signal);
      return await usual();
    } catch (error) {
      if (error instanceof UserError && error.problem === 'agentIsBlocked') await this.#postQuestion(job);
      throw error;
    } finally {
      if (job.signal.reason !== SHUTDOWN) {
        await workspace.tryToRun('after_run');
        const head = await workspace.save();
        job.save({ commit: await (await workspace.ownWork()).commitFor(head) });
      }
    }
  }

  /** From the project's own repository, so that the token never meets what an agent may have set up in its workspace. */
  async #publish(job: Job): Promise<Done> {
    const { runId, number, title, start = '', state } = this.#claim;
    const { tracker, git, settings } = await this.#open();
    const { commit = '', output = '' } = job.visitAt(WORK) ?? {};
    const [head, mark] = [branchOf(number), `<!-- madang ${runId} -->`];
    if (!commit) throw problems.noIssueRun();
    const joined = await this.#withTheirs(job, git, commit);
    await pushBranch(git, { start, commit: joined, branch: head });
    this.#parts.claims.update(runId, { pushed: commit });

    const body = `Closes #${number}\n\n${quoted(output)}`.trim();
    const url = await tracker.openPullRequest({ head, base: await tracker.defaultBranch(), title, body }, mark);
    this.#parts.runs.store.update(runId, { pullRequest: url });
    await tracker.comment(number, job.words(problems.openedPullRequest({ url })), mark);
    const add = (!state && this.#claim.doneLabel) || doneLabel(settings, state);
    this.#parts.claims.update(runId, { doneLabel: add });
    await tracker.relabel(number, { add, remove: settings.activeStates.filter(isLabel) });
    return { output: url, verdict: 'PASS', from: start, commit: joined };
  }

  /** The work, joined with what others have pushed to its branch since it began, such as a reviewer's suggestions. */
  async #withTheirs(job: Job, git: Git, commit: string): Promise<string> {
    const { runId, number, projectPath, title } = this.#claim;
    const [branch, ref] = [`refs/heads/${branchOf(number)}`, `${refsOfRun(runId)}/theirs`];
    if (!(await git.text(['ls-remote', '--heads', 'origin', branch]))) return commit;
    await git.run([...FETCH, 'origin', `+${branch}:${ref}`]);
    const theirs = (await git.text(['rev-parse', ref])).trim();
    if (await contains(git, commit, theirs)) return commit;
    if (await contains(git, theirs, commit)) return theirs;
    return joinCommits(job, await this.#parts.repositories.require(projectPath), [theirs, commit], title);
  }
}
