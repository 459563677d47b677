import type { FormRequest } from '../../../contract/automation/processes.ts';
import type { Flow } from '../../../contract/automation/workflows.ts';
import { UserError } from '../../platform/errors.ts';
import { requireChoice, requireValues } from '../../platform/form-values.ts';
import type { Done, Job } from '../runs/index.ts';
import { ProcessStore } from './store.ts';

/** Under this key an answer holds its choice. No field has it for a name. */
export const CHOICE = ':';

export type Question = Omit<Extract<Flow['node'], { form: unknown }>, 'kind'>;

function assigneeOf({ parts, run, setup }: Job, role: string | undefined): string {
  const holder = new ProcessStore(parts).holdersOf(run.process?.id ?? '').find((each) => each.role === role)?.person;
  return holder && parts.access.has(holder, 'member') ? holder : setup.actor;
}

/** An answer that came by another way than the form may not fit it, and then the person is asked again. */
export async function askPerson(job: Job, { form, choices, role }: Question, data: FormRequest['data']): Promise<Done> {
  const { step, task } = job;
  const question = step.promptTemplate || step.title || choices.join(' / ');
  const input = {
    form,
    choices,
    role,
    data,
    earlier: job.visitAt(task.known[step.id])?.values ?? {},
  } satisfies FormRequest;
  const questions = [{ question, options: (choices.length > 0 ? choices : ['OK']).map((label) => ({ label })) }];
  for (let round = 1; ; round++) {
    const { answers = {} } = await job.requireApproval(`${task.key} ${round}`, {
      kind: 'question',
      view: { kind: 'question', questions },
      input,
      assignee: assigneeOf(job, role),
    });
    const choice = choices.length > 0 ? (answers[CHOICE] ?? answers[question]) : undefined;
    try {
      requireChoice(choices, choice);
      return { values: requireValues(form, answers), output: choice ?? '', verdict: choice && `=${choice}` };
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
    }
  }
}
