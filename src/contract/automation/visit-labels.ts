import type { StepExecution } from './runs.ts';
import type { Step } from './workflows.ts';

/** An event is often named only by its message, signal or error. Empty if it has no name at all. */
export const nameOfStep = ({ title, flow }: Step) => title || (flow && 'name' in flow.node && flow.node.name) || '';

/** Tells the rounds of a multi-instance step apart, as in "Review (2/3)" or "Review (Legal)". */
export const labelOfVisit = (step: Step, { round }: StepExecution) =>
  round?.of ? `${nameOfStep(step)} (${round.item ?? `${round.number}/${round.of}`})` : nameOfStep(step);

/** Names an event on one activity. It stays the same when an event that does not interrupt is awaited again. */
export const eventOf = (key: string) => key.split('~').slice(0, 2).join('~');

export const isSent = ({ flow }: Step) =>
  flow?.node.kind === 'catch' && (flow.node.type === 'message' || flow.node.type === 'signal');

/** An error or a deadline could lead past someone's approval, so only an admin may report one from outside the step. */
export const needsAdmin = (step: Step, { awaits }: StepExecution) =>
  awaits === 'time' || (awaits === 'report' && !isSent(step));

/** What can be sent along with a report of this event. Files come only with a person's step. */
export const reportFormOf = ({ flow }: Step) => flow?.form?.filter(({ type }) => type !== 'file') ?? [];

export const formOf = ({ flow }: Step) => (flow && ('form' in flow.node ? flow.node.form : flow.form)) ?? [];
