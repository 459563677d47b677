import { randomUUID } from 'node:crypto';
import { isApproval, isRefused, refusalsOf, saysApproval } from '../../../../contract/automation/person-steps.ts';
import type { FormRequest } from '../../../../contract/automation/processes.ts';
import type { Run } from '../../../../contract/automation/runs.ts';
import type { Answer, InboxRequest } from '../../../../contract/conversations/inbox.ts';
import type { Notice } from '../../../../contract/conversations/notices.ts';
import { type FormValue, type FormValues, digitsOf } from '../../../../contract/platform/forms.ts';
import { titleFrom } from '../../../../contract/platform/titles.ts';
import type { Inbox } from '../../../conversations/inbox/index.ts';
import type { Uploads } from '../../../conversations/uploads/index.ts';
import type { Access } from '../../../platform/access.ts';
import type { Announcer } from '../../../platform/announcer.ts';
import { coalesce } from '../../../platform/coalesce.ts';
import type { Database } from '../../../platform/database.ts';
import { UserError } from '../../../platform/errors.ts';
import { requireChoice, requireValues } from '../../../platform/form-values.ts';
import type { Actor } from '../../../platform/tables.ts';
import { type Runs, requireMayApprove } from '../../runs/index.ts';
import { ProcessStore } from '../store.ts';
import { sql } from '../tables.ts';
import { ApprovalList, wordsOf } from './approval-list.ts';
import { problems } from './approval-problems.ts';
import { assigneeOf, startersRoleOf } from './approver.ts';
import { nextReminder } from './due-dates.ts';
import { FormFiles } from './form-files.ts';
import { CHOICE, choiceIn } from './person-step.ts';

const REMINDER = 'reminder';
const ANNOUNCE_MS = 100;

interface Parts {
  access: Access;
  db: Database;
  announcer: Announcer;
  inbox: Inbox;
  uploads: Uploads;
  runs: Runs;
}

type StepRequest = Omit<InboxRequest, 'input'> & {
  runId: string;
  assignee: Actor;
  input: FormRequest & InboxRequest['input'];
};

const isStep = (request: InboxRequest | undefined): request is StepRequest =>
  Boolean(request?.runId && request.assignee && 'form' in request.input);

/** String() would write a small number with an exponent, which no field reads. */
const textOf = (value: FormValue) => (typeof value === 'number' && digitsOf(value)) || String(value);

/** What an answer says, whichever route it came by. Undefined if it does not fit its form. */
function valuesIn({ input }: StepRequest, { answers = {} }: Answer): FormValues | undefined {
  try {
    return requireValues(input.form, answers);
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

/** Follows the steps that people do in processes: who has each, when to remind them, and what they answered. */
export class Approvals {
  readonly list: ApprovalList;
  readonly files: FormFiles;
  readonly #parts: Parts;
  readonly #store: ProcessStore;
  readonly #announce: () => void;

  constructor(parts: Parts) {
    const { announcer, inbox, runs } = (this.#parts = parts);
    this.#store = new ProcessStore(parts);
    this.list = new ApprovalList(parts);
    this.files = new FormFiles(parts);
    this.#announce = coalesce(ANNOUNCE_MS, () => announcer.outdated('GET /api/approvals'));
    runs.store.adding.listen((run) => run.process && this.#noteStart(run));
    inbox.asked.listen((request) => isStep(request) && this.#noteAsked(request));
    inbox.withdrawn.listen((requestId) => this.#noteWithdrawn(requestId));
    inbox.answered.listen(({ request, answer, actor }) => isStep(request) && this.#noteAnswer(request, answer, actor));
    runs.alarms.on(REMINDER, (requestId) => this.#remind(requestId));
    runs.store.changed.listen((id) => this.#noteChange(id));
  }

  /** Brings the steps up to date that were already waiting before Madang told approvals apart. */
  takeUp(): void {
    const { db, inbox, runs } = this.#parts;
    const unclassed = db.all(
      sql.selectFrom('personSteps').select(['requestId', 'runId']).where('isApproval', 'is', null),
    );
    for (const { requestId, runId } of unclassed) {
      const { actor, steps } = runs.store.setupOf(runId);
      const stored = inbox.findWaiting(requestId);
      // One from before there were teams has no assignee.
      const old = stored && { assignee: actor, ...stored };
      if (!isStep(old)) continue;
      const { startedBy = actor, process } = runs.store.require(runId);
      const { toolName, input } = old;
      const given = [process, ...runs.store.visits(runId)].flatMap((each) => Object.entries(each?.values ?? {}));
      // Its card held each value as text.
      const data = input.data.map(
        ([name, text]) => given.findLast((each) => each[0] === name && String(each[1]) === text) ?? [name, text],
      ) satisfies FormRequest['data'];
      const request = {
        ...old,
        input: { refusals: refusalsOf(input, saysApproval(toolName, input) === true), ...input, data },
        requester: isApproval(toolName, input, startersRoleOf(steps)) ? startedBy : undefined,
      };
      db.transaction(() => {
        inbox.assign(request, request.assignee);
        if (request.requester === request.assignee) this.#reassign(request);
      });
    }
  }

  answer(
    { requestId, values, choice, reason }: { requestId: string; values: FormValues; choice?: string; reason?: string },
    actor: Actor,
  ): void {
    const { access, inbox } = this.#parts;
    const request = inbox.findWaiting(requestId);
    if (request && !isStep(request)) throw new UserError(400, "That request is not a process's form.");
    if (request) requireMayApprove(access, request, actor);
    const { form = [], choices = [], refusals = [] } = request?.input ?? {};
    requireChoice(choices, choice);
    const checked = this.files.named(form, requireValues(form, values), actor, request?.runId);
    const isExplained = reason?.trim() || form.some(({ name, type }) => type === 'long text' && checked[name]);
    // A program that knows nothing of reasons sends none, and may still reject.
    if (reason !== undefined && !isExplained && isRefused(refusals, choice, checked)) throw problems.needsReason();
    const answers = Object.entries({ ...checked, [CHOICE]: choice ?? '' }).map(([name, value]) => [
      name,
      textOf(value),
    ]);
    inbox.answer(requestId, { allow: true, answers: Object.fromEntries(answers), message: reason || undefined }, actor);
  }

  /** Moves the waiting steps of a role to whoever has it now, except those that someone has passed on. */
  followHolder(processId: string, role: string): void {
    const { db, inbox, runs } = this.#parts;
    const waiting = sql.selectFrom('personSteps').where('processId', '=', processId).where('answeredAt', 'is', null);
    const own = new Set(db.all(waiting.select('requestId')).map(({ requestId }) => requestId));
    for (const request of inbox.waiting({}).filter(isStep)) {
      const { requestId, runId, callId, input } = request;
      const called = input.calledProcess?.id === processId ? input.calledProcess : undefined;
      const version = own.has(requestId) ? runs.store.require(runId).process : called;
      if (!version || this.#store.currentRole(version, input.role) !== role) continue;
      if (runs.store.setupOf(runId).passedTo?.[callId] !== request.assignee) this.#reassign(request);
    }
  }

  #reassign({ requestId, runId, assignee, requester, input }: StepRequest): void {
    const { access, db, runs } = this.#parts;
    const [{ process, projectPath, startedBy }, { actor }] = [runs.store.require(runId), runs.store.setupOf(runId)];
    const next = assigneeOf(access, this.#store.holderFor(process, input), actor, requester);
    if (next === assignee) return;
    runs.assign(requestId, next);
    // Someone who was named by mistake, and did nothing here, has no part in it.
    const theirs = sql.selectFrom('personSteps').where((is) => is.and({ runId, person: assignee }));
    if (assignee !== startedBy && !db.get(theirs.select('requestId')))
      access.share(`project:${projectPath}`, assignee, undefined, actor);
  }

  #noteStart({ id: runId, name, process, startedBy: actor = '', createdAt }: Omit<Run, 'requestIds'>): void {
    const row = { runId, words: wordsOf([name, ...Object.values(process?.values ?? {})]), actor, createdAt };
    this.#parts.db.run(sql.insertInto('processRequests').values(row));
  }

  #noteAsked(request: StepRequest): void {
    const { db, runs } = this.#parts;
    const { requestId, runId, toolName: title, assignee: person, requester, createdAt, dueAt } = request;
    const run = runs.store.require(runId);
    const standing = { person, isApproval: requester ? 1 : 0, remindedAt: null } as const;
    const row = {
      requestId,
      runId,
      processId: run.process?.id ?? '',
      title,
      createdAt,
      dueAt,
      words: wordsOf([title]),
    };
    db.run(
      sql
        .insertInto('personSteps')
        .values({ ...row, ...standing })
        .onConflict((conflict) => conflict.doUpdateSet(standing)),
    );
    this.#setReminder(request);
  }

  #noteWithdrawn(requestId: string): void {
    this.#parts.db.run(sql.deleteFrom('personSteps').where('requestId', '=', requestId));
    this.#parts.runs.alarms.clear(REMINDER, requestId);
  }

  /** Every route's answer comes by here, inside its transaction, so a throw refuses it. */
  #noteAnswer(request: StepRequest, answer: Answer, actor: Actor): void {
    const { access, db, runs } = this.#parts;
    const { requestId, runId, toolName, view, input } = request;
    requireMayApprove(access, request, actor);
    const values = (answer.allow && valuesIn(request, answer)) || {};
    const named = this.files.named(input.form, values, actor, runId);
    if (Object.keys(values).some((name) => values[name] !== named[name]))
      throw new UserError(400, 'Send a form with files to POST /api/process/answer.');
    this.files.attach(input.form, values, runId);

    const pressed = choiceIn(answer, (view.kind === 'question' && view.questions[0]?.question) || '');
    const refusals = input.refusals ?? [];
    const decided = values[refusals.find(({ field }) => field)?.field ?? ''];
    const choice =
      input.choices.find((label) => label === pressed) ?? (typeof decided === 'string' ? decided : undefined);
    const reason = answer.message?.trim() || undefined;
    const isRefusal = !answer.allow || isRefused(refusals, choice, values);
    const words = wordsOf([toolName, choice, reason, ...Object.values(values)]);
    db.run(
      sql
        .updateTable('personSteps')
        .set({ person: actor, answeredAt: Date.now(), choice, reason, isRefusal: isRefusal ? 1 : 0, words })
        .where('requestId', '=', requestId),
    );
    runs.alarms.clear(REMINDER, requestId);
    const { startedBy } = runs.store.require(runId);
    if (isRefusal && answer.allow && startedBy && startedBy !== actor)
      this.#notify(startedBy, 'rejected', runId, [toolName, reason].filter(Boolean).join(': '));
  }

  #noteChange(runId: string): void {
    const { db, runs } = this.#parts;
    if (!db.get(sql.selectFrom('processRequests').select('runId').where('runId', '=', runId))) return;
    this.#announce();
    if (runs.store.get(runId)) return;
    this.files.release(runId);
    for (const table of ['processRequests', 'personSteps'] as const)
      db.run(sql.deleteFrom(table).where('runId', '=', runId));
  }

  /** Only the next one is stored, so those that a stopped server missed become one. */
  #setReminder({ requestId, input: { reminders }, dueAt }: StepRequest): void {
    const time = reminders && nextReminder(reminders, dueAt, Date.now());
    if (time) this.#parts.runs.alarms.set(REMINDER, requestId, time);
  }

  #remind(requestId: string): void {
    const { db, inbox } = this.#parts;
    const request = inbox.findWaiting(requestId);
    if (!isStep(request)) return;
    db.run(sql.updateTable('personSteps').set({ remindedAt: Date.now() }).where('requestId', '=', requestId));
    const isOverdue = Date.now() >= (request.dueAt ?? Infinity);
    this.#notify(request.assignee, isOverdue ? 'overdue' : 'reminder', request.runId, request.toolName);
    this.#setReminder(request);
    this.#announce();
  }

  #notify(to: Actor, kind: Notice['kind'], runId: string, detail: string): void {
    const { prompt, name } = this.#parts.runs.store.require(runId);
    const about = { runId, title: titleFrom(prompt || name), detail: titleFrom(detail) };
    this.#parts.announcer.emit({ type: 'notice', notice: { id: randomUUID(), kind, sessionId: '', ...about }, to });
  }
}
