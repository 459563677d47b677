import type { Flow } from '../../../../contract/automation/flow.ts';
import type { StepExecution } from '../../../../contract/automation/runs.ts';
import { nameOfStep } from '../../../../contract/automation/visit-labels.ts';
import { DAY_MS } from '../../../../contract/platform/limits.ts';
import { comparable } from '../../../../contract/platform/search-text.ts';
import { type Done, type Job, isShortOfRoom } from '../../runs/index.ts';
import { askAbout } from './ask.ts';
import { phrase } from './questions.ts';
import { untilMet, watcherOf } from './watched-conditions.ts';

/** The topic of the wake-up that brings one visit its report, and the subject by which a signal finds all its waits. */
export const reportTo = (key: string) => `report ${key}`;
export const signalNamed = (name: string) => `signal ${comparable(name)}`;

export type Report = Pick<StepExecution, 'person' | 'values'>;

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
  const subject = node.kind === 'catch' && node.type === 'signal' ? signalNamed(node.name ?? '') : '';
  const reported = async () => ({ output: '', ...((await job.waitFor(reportTo(key), subject)) as Report) });
  if (node.kind === 'timer' && awaits === 'time') {
    const { dueAt } = await import('../definitions.ts');
    // Each round of a cycle counts from the last, so that those missed while Madang was off do not all ring at once.
    const drawn = dueAt(node, job.visit.startedAt + (node.times ? 1 : 0));
    if (drawn !== undefined) {
      // A reminder must not use up the steps that the instance needs for its work.
      const due = job.task.cameAt && isShortOfRoom(job) ? Math.max(drawn, job.visit.startedAt + DAY_MS) : drawn;
      job.save({ status: 'queued', output: new Date(due).toJSON() ?? '' });
      return Promise.race([reported(), job.waitUntil(due).then(() => ({ output: '' }))]);
    }
  }
  const isAside = flow.attachedTo !== undefined || flow.start === 'one';
  if (awaits === 'person' || awaits === 'decide' || (awaits === 'time' && !isAside)) {
    if ((await watcherOf(job, flow))().isMet) return { output: '' };
    // A pause withdraws the question, and a report is then kept in the wake-up.
    const isKept = job.parts.wakeUps.expect({ runId: job.run.id, key, topic: reportTo(key), subject });
    return isKept ? reported() : askIfItCame(job, flow);
  }

  job.save({ status: 'queued' });
  if (node.kind !== 'catch' || !node.condition) return reported();
  await untilMet(job, flow);
  return { output: '' };
}
