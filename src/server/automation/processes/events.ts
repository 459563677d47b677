import type { Flow } from '../../../contract/automation/flow.ts';
import type { StepExecution } from '../../../contract/automation/runs.ts';
import { nameOfStep } from '../../../contract/automation/visit-labels.ts';
import type { Done, Job } from '../runs/index.ts';
import { latestValuesOf } from './answers.ts';
import { askAbout } from './ask.ts';
import { phrase } from './questions.ts';

/** The wake-ups by which conditional events hear of a new answer, and one visit of its report. */
export const ANSWERED = 'answered';
export const reportTo = (key: string) => `report ${key}`;

export type Report = Pick<StepExecution, 'person' | 'values'>;

async function isConditionMet(job: Job, { node, fields = [] }: Flow): Promise<boolean> {
  if (node.kind !== 'catch' || !node.condition) return false;
  const { holds } = await import('./definitions.ts');
  return holds(node.condition, fields, latestValuesOf(job)) === true;
}

async function askIfItCame(job: Job, { node, to, form = [] }: Flow): Promise<Done> {
  const title = nameOfStep(job.step) || phrase(job, 'before', { name: to[0]?.label ?? '' });
  const came = phrase(job, node.kind === 'catch' && node.type === 'message' ? 'hasArrived' : 'hasHappened');
  const isOrphan = job.task.awaits === 'decide';
  const question = [phrase(job, isOrphan ? 'noCause' : 'sayWhen'), job.step.promptTemplate]
    .filter(Boolean)
    .join('\n\n');
  const choices = isOrphan ? [came, phrase(job, 'willNot')] : [came];
  const { verdict, values } = await askAbout(job, { title, question, choices, form });
  return verdict === `=${came}` ? { output: '', values } : { output: choices[1] ?? '', flows: [] };
}

/** Ends when its event has come. One that the process itself brings is ended by the engine instead. */
export async function awaitEvent(job: Job, flow: Flow): Promise<Done> {
  const { awaits, key } = job.task;
  const { node } = flow;
  if (node.kind === 'timer' && awaits === 'time') {
    const { dueAt } = await import('./definitions.ts');
    // Each round of a cycle counts from the last, so that those missed while Madang was off do not all ring at once.
    const due = dueAt(node, job.visit.startedAt + (node.times ? 1 : 0));
    if (due !== undefined) {
      job.save({ status: 'queued', output: new Date(due).toJSON() ?? '' });
      return { output: '', ...((await Promise.race([job.waitFor(reportTo(key)), job.waitUntil(due)])) as Report) };
    }
  }
  const isAside = flow.attachedTo !== undefined || flow.start === 'one';
  if (awaits === 'person' || awaits === 'decide' || (awaits === 'time' && !isAside))
    return (await isConditionMet(job, flow)) ? { output: '' } : askIfItCame(job, flow);

  job.save({ status: 'queued' });
  if (node.kind !== 'catch' || !node.condition)
    return { output: '', ...((await job.waitFor(reportTo(key))) as Report) };
  const { holds } = await import('./definitions.ts');
  for (let answers = 0; !holds(node.condition, flow.fields ?? [], latestValuesOf(job)); answers++)
    await job.waitFor(ANSWERED, String(answers));
  return { output: '' };
}
