import { type CaseTable, IS_FOLLOWED } from './case-table.ts';
import { guessEndings } from './endings.ts';
import { anyOf } from './filters.ts';

/** Why a case is open: its source says so or one of its steps has not ended, or it stops at an activity that is no ending. */
const UNDER_WAY = 1;
export const STOPS_MIDWAY = 2;

export interface Openness {
  /** By case: 0 if it is finished, or else why it is not. Filters do not change it. */
  isOpen: Uint8Array;
  /** By activity, 1 if a case may end with it. */
  isEnding: Uint8Array;
  /** By case, not 0 if it stops where some others go on. Absent unless the endings were guessed. */
  isInDoubt?: Uint8Array;
}

function judge({ log, marks, size }: CaseTable, isEnding: Uint8Array, isChosen: boolean): Openness {
  // A chosen ending may have steps after it, such as a survey after the payment.
  const hasEnding = anyOf(
    log.firsts,
    (event) =>
      (isChosen || !((marks[event] as number) & IS_FOLLOWED)) &&
      isEnding[log.activityOf[event] as number] === 1 &&
      !log.unfinished.has(event),
  );
  const endsWell = (number: number) =>
    isEnding[log.activityOf[(log.firsts[number + 1] as number) - 1] as number] || hasEnding(number);
  const isOpen = new Uint8Array(size);
  for (let number = 0; number < size; number++) {
    if (log.isOpen[number]) isOpen[number] = isChosen && hasEnding(number) ? 0 : UNDER_WAY;
    else if (!endsWell(number)) isOpen[number] = STOPS_MIDWAY;
  }
  return { isOpen, isEnding };
}

/** A case that did all that a finished one did, in another order, is finished too: its last steps ran side by side. */
function withReordered(table: CaseTable, openness: Openness): Openness {
  const [{ isOpen }, { examples, of }] = [openness, table.variants];
  if (!isOpen.includes(STOPS_MIDWAY)) return openness;
  const sorted = examples.map((ofCase) => table.stepsOf(ofCase).toSorted().join());
  const finished = new Set(sorted.filter((_, variant) => isOpen[examples[variant] as number] === 0));
  const isFinished = sorted.map((steps) => finished.has(steps));
  for (let number = 0; number < isOpen.length; number++)
    if (isOpen[number] === STOPS_MIDWAY && isFinished[of[number] as number]) isOpen[number] = 0;
  return openness;
}

/** Only of an imported log is it guessed. Madang knows which of its own cases have ended. */
export function opennessOf(table: CaseTable, endings: number[] | 'any' | 'guess'): Openness {
  const isEnding = new Uint8Array(table.log.activities.length);
  if (Array.isArray(endings)) {
    for (const activity of endings) isEnding[activity] = 1;
    return judge(table, isEnding, true);
  }
  if (endings === 'any') return judge(table, isEnding.fill(1), false);
  const { likely, sure } = guessEndings(table);
  const isInDoubt = sure.includes(1) ? judge(table, sure, false).isOpen : undefined;
  return { ...(likely ? withReordered(table, judge(table, likely, false)) : opennessOf(table, 'any')), isInDoubt };
}
