import type { Run, StepExecution } from './runs.ts';

const isAfter = (visit: StepExecution, other: StepExecution) =>
  visit !== other && visit.startedAt >= (other.endedAt ?? Infinity);

/** A refusal counts from the last gateway that went by it, so it outweighs the approvals until then. */
const lastHeardAt = (visits: StepExecution[], refusal: StepExecution) =>
  visits.findLast(({ upholds }) => upholds?.includes(refusal.key)) ?? refusal;

const answers = (visit: StepExecution, refusal: StepExecution, visits: StepExecution[]) =>
  !!visit.follows?.includes(refusal.key) && isAfter(visit, lastHeardAt(visits, refusal));

/** A refusal stands until a person's step from before it has been done again, which is how a request is made anew. */
export function standingRefusals(visits: StepExecution[]): StepExecution[] {
  const answered = visits.filter(({ person, status }) => person && status === 'complete');
  return answered.filter((refusal) => {
    if (refusal.approval !== 'refused') return false;
    const heard = lastHeardAt(visits, refusal);
    const before = new Set(answered.flatMap((visit) => (isAfter(visit, heard) ? [] : visit.stepId)));
    // The next round of a step that several people do in turn is another person's say, not a new request.
    return !answered.some(
      (visit) => answers(visit, refusal, visits) && before.has(visit.stepId) && !isLaterRound(visit, refusal),
    );
  });
}

const isLaterRound = ({ stepId, round }: StepExecution, other: StepExecution) =>
  stepId === other.stepId && round?.of !== undefined && round.number > 1;

/** An instance that was rejected, or that stopped short of its end, is never called complete. */
export const stateOf = ({ status, outcome }: Pick<Run, 'status' | 'outcome'>) =>
  outcome === 'rejected' || outcome === 'stopped' ? outcome : status;

/** Whether a refusal was the last word. A later approver may have overruled it, and then only the diagram can tell. */
export const isRejected = (visits: StepExecution[]) =>
  standingRefusals(visits).some(
    (refusal) => !visits.some((visit) => visit.approval === 'given' && answers(visit, refusal, visits)),
  );
