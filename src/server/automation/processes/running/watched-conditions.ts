import { type Flow, answerName } from '../../../../contract/automation/flow.ts';
import type { StepExecution } from '../../../../contract/automation/runs.ts';
import type { Step } from '../../../../contract/automation/workflows.ts';
import type { FormValues } from '../../../../contract/platform/forms.ts';
import type { Job } from '../../runs/index.ts';
import { rejects } from './answers.ts';

/** The wake-up by which conditional events hear of a new answer. */
export const ANSWERED = 'answered';

const placeOf = ({ order = Infinity }: StepExecution) => order;

/** As at a gateway, a rejection stands until its step is done again, or another answers after a gateway has acted on it. */
function yieldsTo(later: StepExecution, refusal: StepExecution, visits: StepExecution[]): boolean {
  const roundOf = ({ round }: StepExecution) => round?.of && round.number;
  return (
    (later.stepId === refusal.stepId && roundOf(later) === roundOf(refusal)) ||
    visits.some(({ upholds, endedAt = Infinity }) => upholds?.includes(refusal.key) && endedAt <= later.startedAt)
  );
}

/** The answers anywhere in the instance: at its start, and after each visit that gave some. */
function historyOf({ parts, run, setup }: Job): FormValues[] {
  const visits = parts.store.visits(run.id);
  const answering = visits.filter(({ values = {} }) => Object.keys(values).length > 0);
  const history = [{ ...run.process?.values }];
  const refusals = new Map<string, StepExecution[]>();
  for (const visit of answering.toSorted((a, b) => placeOf(a) - placeOf(b))) {
    const step = setup.steps.find(({ id }) => id === visit.stepId) as Step;
    const values = { ...history.at(-1) };
    for (const [field, value] of Object.entries(visit.values ?? {}))
      for (const name of [field, answerName(step.title ?? '', field)]) {
        const standing = refusals.get(name)?.filter((refusal) => !yieldsTo(visit, refusal, visits)) ?? [];
        if (standing.length === 0) values[name] = value;
        refusals.set(name, rejects(step, field, value) ? [...standing, visit] : standing);
      }
    history.push(values);
  }
  return history;
}

/** Returns a function that looks whether the event is due. One that has come before must have been false since. */
export async function watcherOf(job: Job, { node, fields = [] }: Flow) {
  const { holds } = await import('../definitions.ts');
  const { parts, run, task, notes } = job;
  const condition = node.kind === 'catch' ? node.condition : undefined;
  const metAfter = task.cameAt ? parts.store.entries(run.id, task.cameAt)[0]?.notes.metAfter : undefined;
  return (): { isMet: boolean; answers: number } => {
    const history = condition ? historyOf(job) : [];
    const from = metAfter ?? history.length - 1;
    const truths = history.slice(from).map((values) => holds(condition ?? '', fields, values) === true);
    const rise = truths.findIndex((isTrue, index) => isTrue && !(index > 0 ? truths[index - 1] : task.cameAt));
    if (rise >= 0) notes.metAfter = from + rise;
    return { isMet: rise >= 0, answers: history.length };
  };
}

export async function untilMet(job: Job, flow: Flow): Promise<void> {
  const look = await watcherOf(job, flow);
  // A wait that is named by the answers so far is a new one after a restart, so the next answer ends it at once.
  for (let now = look(), turn = 0; !now.isMet; now = look()) await job.waitFor(ANSWERED, `${now.answers} ${turn++}`);
}
