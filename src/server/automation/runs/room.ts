import { DAY_MS, LIMITS } from '../../../contract/platform/limits.ts';
import type { Job } from './job.ts';
import { problems } from './problems.ts';

const NEARLY_ALL = 0.8;

/** The limits stop a loop that runs away. An instance may rightly remind for months, so its own grow with its age. */
function limitsOf({ parts: { store }, run, step }: Job, countsAgents: boolean): { used: number; count: number }[] {
  const used = store.countVisits(run.id);
  if (!step.flow) return [{ used, count: LIMITS.runVisits }];
  const days = Math.max(Math.floor((Date.now() - run.createdAt) / DAY_MS), 0);
  const grown = (count: number) => count + (count * days) / LIMITS.processRenewalDays;
  const byAgents = countsAgents ? store.visits(run.id).filter(({ agent }) => agent).length : 0;
  return [
    { used, count: grown(LIMITS.processVisits) },
    { used: byAgents, count: grown(LIMITS.runVisits) },
  ];
}

const isAgents = ({ flow }: Job['step']) => flow?.node.kind === 'agent';

export function requireRoom(job: Job): void {
  const reached = limitsOf(job, isAgents(job.step)).find(({ used, count }) => used >= count);
  if (reached) throw problems.tooManyVisits({ count: reached.count });
}

export const isShortOfRoom = (job: Job) =>
  limitsOf(job, job.setup.steps.some(isAgents)).some(({ used, count }) => used >= count * NEARLY_ALL);
