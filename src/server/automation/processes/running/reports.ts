import { setImmediate } from 'node:timers/promises';
import type { FormRequest } from '../../../../contract/automation/processes.ts';
import type { RunDetail, StepExecution } from '../../../../contract/automation/runs.ts';
import { eventOf, isSent, needsAdmin, reportFormOf } from '../../../../contract/automation/visit-labels.ts';
import type { Step } from '../../../../contract/automation/workflows.ts';
import type { FormValues } from '../../../../contract/platform/forms.ts';
import { comparable } from '../../../../contract/platform/search-text.ts';
import type { Inbox } from '../../../conversations/inbox/index.ts';
import type { Access } from '../../../platform/access.ts';
import { requireValues } from '../../../platform/form-values.ts';
import type { Actor } from '../../../platform/tables.ts';
import { type Runs, requireMayApprove } from '../../runs/index.ts';
import { assigneeOf, holdsApproval } from '../approvals/approver.ts';
import { CHOICE } from '../approvals/person-step.ts';
import type { ProcessStore } from '../store.ts';
import { type Report, reportTo, signalNamed } from './events.ts';
import { eventProblems } from './questions.ts';

interface Parts {
  access: Access;
  inbox: Inbox;
  runs: Runs;
  store: ProcessStore;
}

interface Sent {
  name: string;
  values: FormValues;
}

const isSignal = ({ flow }: Step) => flow?.node.kind === 'catch' && flow.node.type === 'signal';
const isOpen = ({ awaits, endedAt }: StepExecution) => awaits !== undefined && endedAt === undefined;

function goesBy(name: string, { id, title = '', flow }: Step, { key }: StepExecution): boolean {
  const names = [title, flow?.node.kind === 'catch' ? (flow.node.name ?? '') : ''];
  return name === id || name === eventOf(key) || names.some((each) => each && comparable(each) === comparable(name));
}

function waitingIn({ steps, visits, status }: RunDetail, name: string) {
  return (status === 'running' || status === 'paused' ? visits : []).filter(isOpen).flatMap((visit) => {
    const step = steps.find(({ id }) => id === visit.stepId);
    return step && (isSent(step) || visit.awaits !== 'process') && goesBy(name, step, visit) ? { step, visit } : [];
  });
}

function awaitsApproval({ steps, visits }: RunDetail): boolean {
  const open = new Set(visits.flatMap(({ stepId, endedAt }) => (endedAt === undefined ? stepId : [])));
  return steps.some((step) => open.has(step.id) && holdsApproval(step, steps));
}

/** Brings word of messages, signals and other events from outside to the instances that wait for them. */
export class Reports {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** A signal reaches all that wait for it, and anything else the one that has waited longest. Returns how many. */
  send({ runId, name, values }: Sent & { runId: string }, actor: Actor): number {
    const run = this.#parts.runs.detail(runId);
    let reached = 0;
    for (const { step, visit } of waitingIn(run, name)) {
      if (reached > 0 && !isSignal(step)) continue;
      if (!this.#mayReport(run, step, visit, actor)) throw eventProblems.anothersToReport();
      // A deadline may lead past an approval, so not even an admin brings it on in a request of their own.
      if (needsAdmin(step, visit) && awaitsApproval(run))
        requireMayApprove(this.#parts.access, { requester: run.startedBy }, actor);
      if (this.#give(runId, visit, { person: actor, values: requireValues(reportFormOf(step), values) })) reached++;
    }
    if (reached === 0) throw eventProblems.notAwaited({ name });
    return reached;
  }

  /** Brings a signal to each instance that waits for it now, and to which this person could send it. */
  async broadcast({ name, values }: Sent, actor: Actor): Promise<number> {
    const { access, runs } = this.#parts;
    const deliveries: (() => boolean)[] = [];
    for (const [runId, waits] of Map.groupBy(runs.wakeUps.waitingFor(signalNamed(name)), (wait) => wait.runId)) {
      await setImmediate();
      const { projectPath } = runs.store.get(runId) ?? {};
      if (!projectPath || !access.rightIn(actor, projectPath)) continue;
      const run = runs.detail(runId);
      for (const { step, visit } of waitingIn(run, name)) {
        if (!waits.some(({ key }) => key === visit.key) || !this.#mayReport(run, step, visit, actor)) continue;
        const report = { person: actor, values: requireValues(reportFormOf(step), values) };
        deliveries.push(() => this.#give(runId, visit, report));
      }
    }
    // Values that one of them refuses have reached none, so the signal can be sent again.
    let reached = 0;
    for (const deliver of deliveries) {
      if (deliver()) reached++;
      await setImmediate();
    }
    if (reached === 0) throw eventProblems.noneAwaits({ name });
    return reached;
  }

  /** One of the events that a person's step offers. */
  raise({ requestId, event }: { requestId: string; event: string }, actor: Actor): void {
    const { access, inbox, runs } = this.#parts;
    const { runId = '', input = {}, requester } = inbox.findWaiting(requestId) ?? {};
    requireMayApprove(access, { requester }, actor);
    const isOffered = (input as Partial<FormRequest>).events?.some(({ id }) => id === event);
    const visit = isOffered && runs.store.visits(runId).find((each) => isOpen(each) && eventOf(each.key) === event);
    if (!visit || !this.#give(runId, visit, { person: actor })) throw eventProblems.isOver();
  }

  /** An event that a person is asked about is theirs to report, also while a pause has withdrawn the question. */
  #mayReport(
    { id, process, projectPath, requests }: RunDetail,
    step: Step,
    visit: StepExecution,
    actor: Actor,
  ): boolean {
    const { access, runs, store } = this.#parts;
    if (access.has(actor, 'admin')) return true;
    if (needsAdmin(step, visit)) return false;
    if (visit.awaits !== 'person' && visit.awaits !== 'decide') return access.worksIn(actor, projectPath);
    const { actor: runsFor, passedTo } = runs.store.setupOf(id);
    const asked = requests.find(({ callId }) => callId === visit.key)?.assignee ?? passedTo?.[visit.key];
    return actor === (asked ?? assigneeOf(access, store.holderFor(process, step.flow ?? {}), runsFor));
  }

  #give(runId: string, { key }: StepExecution, report: Report & { person: Actor }): boolean {
    const { inbox, runs } = this.#parts;
    const request = inbox.waiting({ runId }).find(({ callId }) => callId === key);
    if (!request) return runs.wakeUps.give(reportTo(key), report, { runId }) > 0;
    const { choices: [came = ''] = [] } = request.input as Partial<FormRequest>;
    const answers = Object.entries({ ...report.values, [CHOICE]: came }).map(([name, value]) => [name, String(value)]);
    inbox.answer(request.requestId, { allow: true, answers: Object.fromEntries(answers) }, report.person);
    return true;
  }
}
