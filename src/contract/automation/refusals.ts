import type { StepExecution } from './runs.ts';

const isAfter = (visit: StepExecution, other: StepExecution) =>
  visit !== other && visit.startedAt >= (other.endedAt ?? Infinity);

/** A refusal stands until a person's step from before it has been done again, which is how a request is made anew. */
export function standingRefusals(visits: StepExecution[]): StepExecution[] {
  const answered = visits.filter(({ person, status }) => person && status === 'complete');
  return answered.filter((refusal) => {
    if (refusal.approval !== 'refused') return false;
    const before = new Set(answered.flatMap((visit) => (isAfter(visit, refusal) ? [] : visit.stepId)));
    // The next round of a step that several people do in turn is another person's say, not a new request.
    return !answered.some(
      (visit) => isAfter(visit, refusal) && before.has(visit.stepId) && !isLaterRound(visit, refusal),
    );
  });
}

const isLaterRound = ({ stepId, round }: StepExecution, other: StepExecution) =>
  stepId === other.stepId && round?.of !== undefined && round.number > 1;

/** Whether a refusal was the last word. A later approver may have overruled it, and then only the diagram can tell. */
export const isRejected = (visits: StepExecution[]) =>
  standingRefusals(visits).some(
    (refusal) => !visits.some((visit) => visit.approval === 'given' && isAfter(visit, refusal)),
  );
