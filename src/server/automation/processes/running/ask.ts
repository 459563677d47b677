import type { FormRequest } from '../../../../contract/automation/processes.ts';
import { eventOf, nameOfStep } from '../../../../contract/automation/visit-labels.ts';
import type { Done, Job } from '../../runs/index.ts';
import { holdsApproval } from '../approvals/approver.ts';
import { type Question, askPerson } from '../approvals/person-step.ts';
import { dataOf } from './answers.ts';

function eventsOf({ task: { raises = [] }, setup }: Job): FormRequest['events'] {
  return raises.flatMap(({ key, stepId }) => {
    const step = setup.steps.find(({ id }) => id === stepId);
    if (!step?.flow) return [];
    const { node, interrupts = false } = step.flow;
    return { id: eventOf(key), name: nameOfStep(step), type: node.kind === 'catch' ? node.type : 'timer', interrupts };
  });
}

export const ask = (job: Job, question: Question): Promise<Done> =>
  askPerson(job, { ...question, events: eventsOf(job) }, dataOf(job));

/** Asks about an element rather than for its work. The question goes to whoever has its lane. */
export function askAbout(job: Job, question: Partial<Question>): Promise<Done> {
  const { node, role } = job.step.flow ?? {};
  const decidesWay = node?.kind === 'gateway' || job.task.purpose === 'route';
  // Whoever says how often an approval is done could also say "not at all".
  const settings = decidesWay ? {} : { approval: String(holdsApproval(job.step, job.setup.steps)) };
  return ask(job, { form: [], choices: [], role: node && 'role' in node ? node.role : role, settings, ...question });
}

/** Returns the place of the label that was chosen. */
export async function pick(job: Job, question: string, choices: string[]): Promise<number> {
  const { verdict } = await askAbout(job, { question, choices });
  return choices.findIndex((choice) => `=${choice}` === verdict);
}
