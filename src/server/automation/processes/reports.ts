import type { FormRequest } from '../../../contract/automation/processes.ts';
import type { StepExecution } from '../../../contract/automation/runs.ts';
import { eventOf, isSent, needsAdmin, reportFormOf } from '../../../contract/automation/visit-labels.ts';
import type { Step } from '../../../contract/automation/workflows.ts';
import type { FormValues } from '../../../contract/platform/forms.ts';
import type { Inbox } from '../../conversations/inbox/index.ts';
import type { Access } from '../../platform/access.ts';
import { requireValues } from '../../platform/form-values.ts';
import type { Actor } from '../../platform/tables.ts';
import { type Runs, requireMayApprove } from '../runs/index.ts';
import { type Report, reportTo } from './events.ts';
import type { FormFiles } from './form-files.ts';
import { CHOICE } from './person-step.ts';
import { eventProblems } from './questions.ts';

interface Parts {
  access: Access;
  files: FormFiles;
  inbox: Inbox;
  runs: Runs;
}

const folded = (text: string) => text.normalize().replace(/\s+/g, ' ').trim().toLowerCase();
const isSignal = ({ flow }: Step) => flow?.node.kind === 'catch' && flow.node.type === 'signal';
const isOpen = ({ awaits, endedAt }: StepExecution) => awaits !== undefined && endedAt === undefined;

function goesBy(name: string, { id, title = '', flow }: Step, { key }: StepExecution): boolean {
  const names = [title, flow?.node.kind === 'catch' ? (flow.node.name ?? '') : ''];
  return name === id || name === eventOf(key) || names.some((each) => each && folded(each) === folded(name));
}

/** Brings word of messages, signals and other events from outside to the instances that wait for them. */
export class Reports {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** A signal reaches all that wait for it, and anything else the one that has waited longest. Returns how many. */
  send({ runId, name, values }: { runId: string; name: string; values: FormValues }, actor: Actor): number {
    const { steps, visits, status } = this.#parts.runs.detail(runId);
    const waiting = visits.filter(isOpen).flatMap((visit) => {
      const step = steps.find(({ id }) => id === visit.stepId);
      return step && (isSent(step) || visit.awaits !== 'process') && goesBy(name, step, visit) ? { step, visit } : [];
    });
    let reached = 0;
    for (const { step, visit } of status === 'running' ? waiting : []) {
      if (reached > 0 && !isSignal(step)) continue;
      if (needsAdmin(step, visit) && !this.#parts.access.has(actor, 'admin')) throw eventProblems.anothersToReport();
      const given = requireValues(reportFormOf(step), values);
      if (this.#give(runId, visit, { person: actor, values: given })) reached++;
    }
    if (reached === 0) throw eventProblems.notAwaited({ name });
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

  #give(runId: string, { key }: StepExecution, report: Report & { person: Actor }): boolean {
    const { access, inbox, runs } = this.#parts;
    const request = inbox.waiting({ runId }).find(({ callId }) => callId === key);
    if (!request) return runs.wakeUps.give(reportTo(key), report, { runId }) > 0;
    if (request.assignee !== report.person && !access.has(report.person, 'admin'))
      throw eventProblems.anothersToReport();
    const { choices: [came = ''] = [] } = request.input as Partial<FormRequest>;
    const answers = Object.entries({ ...report.values, [CHOICE]: came }).map(([name, value]) => [name, String(value)]);
    inbox.answer(request.requestId, { allow: true, answers: Object.fromEntries(answers) }, report.person);
    return true;
  }
}
