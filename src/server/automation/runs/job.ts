import { hash } from 'node:crypto';
import type { Outcome, Task } from '../../../contract/automation/interpreter.ts';
import type { Run, StepExecution } from '../../../contract/automation/runs.ts';
import type { Step } from '../../../contract/automation/workflows.ts';
import type { Answer, InboxRequest } from '../../../contract/conversations/inbox.ts';
import { subjectFrom } from '../../../contract/platform/titles.ts';
import { explain } from '../../platform/errors.ts';
import type { Worktree } from '../../workbench/workspaces/index.ts';
import { notifyAssignee } from './notify-assignee.ts';
import type { Parts } from './parts.ts';
import { problems } from './problems.ts';
import type { Notes, Setup } from './store.ts';
import { sendsBack, verdictsOf } from './verdicts.ts';
import type { Waits } from './waits.ts';

export type Done = Pick<StepExecution, 'output' | 'verdict'> & Partial<StepExecution>;

type Asked = Pick<InboxRequest, 'kind' | 'view'> & Partial<InboxRequest>;

export const outcomeOf = ({ visit, notes }: { visit: StepExecution; notes: Notes }): Outcome => ({
  status: visit.status === 'complete' || visit.status === 'failed' ? visit.status : 'halted',
  verdict: visit.verdict,
  flows: visit.flows,
  order: visit.order,
  steps: notes.steps,
});

/** The context of one visit, which is one execution of a step: its task, its run, and its stored progress. */
export class Job {
  readonly parts: Parts;
  readonly task: Task;
  readonly run: Run;
  readonly setup: Setup;
  readonly signal: AbortSignal;
  readonly visit: StepExecution;
  readonly notes: Notes;
  /** Set once the work of the earlier steps has been merged into it. */
  worktree?: Worktree;
  /** What its folder's set-up printed, if that failed. */
  failedSetup?: string;
  /** Follows its agent's prompt as it is, with no placeholder filled. */
  addendum?: string;
  /** Takes the place of the usual question when its agent's reply gives no plain verdict. */
  askForVerdict?: () => Promise<string>;
  readonly #waits: Waits;

  constructor(parts: Parts, runId: string, task: Task, signal: AbortSignal, waits: Waits) {
    this.parts = parts;
    this.#waits = waits;
    this.task = task;
    this.run = parts.store.require(runId);
    this.setup = parts.store.setupOf(runId);
    this.signal = signal;
    const [stored] = parts.store.entries(runId, task.key);
    const counts = { failures: 0, tokens: 0, costUsd: 0 };
    this.visit = stored?.visit ?? {
      key: task.key,
      stepId: task.step.id,
      status: 'queued',
      output: '',
      ...counts,
      startedAt: Date.now(),
    };
    Object.assign(this.visit, { purpose: task.purpose, awaits: task.awaits });
    this.notes = stored?.notes ?? {};
  }

  get step(): Step {
    return this.task.step;
  }

  get originKind(): string {
    return this.run.process ? 'process' : (this.run.origin?.split(':')[0] ?? '');
  }

  get commitMessage(): string {
    const { step, run } = this;
    return `${subjectFrom(`${step.title ?? step.id}: ${run.prompt || run.name}`)}\n`;
  }

  get folder(): string {
    return this.visit.folder ?? this.run.projectPath;
  }

  /** Stores the notes too. */
  save(changes: Partial<StepExecution> = {}): void {
    this.parts.store.saveVisit(this.run.id, Object.assign(this.visit, changes), this.notes);
  }

  visitAt(key: string | undefined): StepExecution | undefined {
    return key === undefined ? undefined : this.parts.store.entries(this.run.id, key)[0]?.visit;
  }

  /** An error or a message as text, in the language of whoever started the run. */
  words(message: unknown): string {
    return explain(message, this.setup.language).message.trim();
  }

  spend(tokens: number, costUsd: number): void {
    const run = this.parts.store.require(this.run.id);
    this.save({ tokens: this.visit.tokens + tokens, costUsd: this.visit.costUsd + costUsd });
    this.parts.store.update(run.id, { tokens: run.tokens + tokens, costUsd: run.costUsd + costUsd });
  }

  /**
   * Like `waitFor` and `ask`, this lets the run be parked. The step is then entered again from its top, so what it does
   * before a wait must bear repeating.
   */
  waitUntil(time: number): Promise<void> {
    return this.#waits.until(this.task.key, time, this.signal);
  }

  /** Waits for what `WakeUps.give` gives to this topic, once for each `subject`. */
  async waitFor(topic: string, subject = ''): Promise<unknown> {
    const { wakeUps } = this.parts;
    const waiter = { runId: this.run.id, key: this.task.key, topic, subject };
    this.signal.throwIfAborted();
    const given = wakeUps.expect(waiter);
    if (!given) return this.#waits.during(this.task.key, wakeUps.next(waiter, this.signal));
    // What came while the run was not in memory takes its turn among the times that have passed.
    await this.waitUntil(given.givenAt);
    return given.value;
  }

  /** Keeps the run from being parked, for a step that would lose something by being entered again. */
  stayInMemory(): Disposable {
    return this.#waits.hold();
  }

  /** Withdraws whatever this visit still waits for. */
  release(): void {
    const { inbox, wakeUps } = this.parts;
    for (const { requestId, callId } of inbox.waiting({ runId: this.run.id }))
      if (callId === this.task.key) inbox.withdraw(requestId);
    wakeUps.withdraw(this.run.id, this.task.key);
  }

  /** Asks a person, once for each `subject`, for however long it takes. */
  ask(subject: string, asked: Asked): Promise<Answer> {
    return this.#waits.during(this.task.key, this.askWhile(this.signal, subject, asked));
  }

  /** The same, but the question is taken back if `signal` ends it while the visit goes on, and the run is not parked. */
  async askWhile(signal: AbortSignal, subject: string, asked: Asked): Promise<Answer> {
    const { inbox } = this.parts;
    const { id: runId } = this.run;
    const requestId = this.#requestIdOf(subject);
    const toolName = this.step.title ?? this.step.id;
    const request = {
      requestId,
      runId,
      sessionId: '',
      callId: this.task.key,
      toolName,
      input: {},
      grants: [],
      createdAt: Date.now(),
      ...asked,
      ...(asked.assignee && this.#passedOn()),
    };
    const answer = await inbox
      .ask(request, this.setup.actor, signal, (isNew) => {
        this.save({ status: 'waiting' });
        if (isNew) notifyAssignee(this.parts, this.run, request);
      })
      .catch((error: unknown) => {
        if (this.signal.aborted) throw error;
        this.withdraw(subject);
        this.save({ status: 'running' });
        throw error;
      });
    this.save({ status: 'running', ...(asked.assignee && { person: inbox.answeredBy(requestId) }) });
    return answer;
  }

  withdraw(subject: string): void {
    this.parts.inbox.withdraw(this.#requestIdOf(subject));
  }

  #passedOn(): Pick<InboxRequest, 'assignee'> {
    const assignee = this.parts.store.setupOf(this.run.id).passedTo?.[this.task.key];
    return assignee && this.parts.access.has(assignee, 'member') ? { assignee } : {};
  }

  #requestIdOf(subject: string): string {
    return hash('sha1', `${this.run.id} ${this.setup.epoch} ${subject}`);
  }

  /** Asks, and "no" fails the step. */
  async requireApproval(subject: string, asked: Asked): Promise<Answer> {
    const answer = await this.ask(subject, asked);
    if (!answer.allow) throw problems.declined({ reason: answer.message ?? '' });
    return answer;
  }

  /** Has a person give the step's verdict. In its last round they are told what sending the work back would do. */
  askVerdict(subject: string, question: string): ReturnType<Job['choose']> {
    const names = verdictsOf(this.step);
    const spent = this.task.isLastRound ? names.filter((name) => sendsBack(this.step, name)) : [];
    const warning = spent.length > 0 ? `\n\n${this.words(problems.lastRound({ verdicts: spent.join(', ') }))}` : '';
    // A bare "allow" approves, but says nothing of what an agent's unclear reply meant.
    return this.choose(subject, question + warning, names, this.step.type === 'approval' ? names[0] : '');
  }

  /** Asks until the answer begins with one of the labels. What follows it is a remark. `bare` is what "allow" alone says. */
  async choose(
    subject: string,
    question: string,
    labels: string[],
    bare = labels[0] ?? '',
  ): Promise<{ label: string; remark: string }> {
    const view = {
      kind: 'question',
      questions: [{ question, options: labels.map((label) => ({ label })) }],
    } satisfies InboxRequest['view'];
    for (let round = 1; ; round++) {
      const { answers = {}, message = '' } = await this.requireApproval(`${subject} ${round}`, {
        kind: 'question',
        view,
      });
      const [said = bare] = Object.values(answers);
      const label = labels
        .toSorted((a, b) => b.length - a.length)
        .find((candidate) => new RegExp(`^\\s*${RegExp.escape(candidate)}(?![\\p{L}\\p{N}])`, 'iu').test(said));
      if (label)
        return {
          label,
          remark: `${said
            .trim()
            .slice(label.length)
            .replace(/^[\s,:.]+/, '')} ${message}`.trim(),
        };
    }
  }
}
