import { type CaseTable, IS_AGAIN, IS_FOLLOWED } from './case-table.ts';
import { anyOf } from './filters.ts';

/** Why a case is open: its source says so or one of its steps has not ended, or it stops at an activity that is no ending. */
const UNDER_WAY = 1;
export const STOPS_MIDWAY = 2;

/** Fewer cases that go on after an activity prove nothing about it. */
const LEAST_GOING_ON = 3;
/** These end a case even where most are taken up again, as after a rejection. */
const ENDING_WORDS =
  /\b(reject|cancel|declin|den(y|ied)|refus|withdr|abort|abandon|clos(e|ing)|resolv)|반려|거절|거부|취소|철회|기각|종료|종결|却下|否認|取消|取り消|キャンセル|終了|クローズ|拒绝|驳回|撤回|关闭|结束/i;

export interface Openness {
  /** By case: 0 if it is finished, or else why it is not. Filters do not change it. */
  isOpen: Uint8Array;
  /** By activity, 1 if a case may end with it. */
  isEnding: Uint8Array;
  /** By case, not 0 if it stops where some others go on. Absent unless the endings were guessed. */
  isInDoubt?: Uint8Array;
}

/**
 * An activity is a `likely` ending unless most cases that have it go on to another, and a `sure` one if none does.
 * So a rare ending counts like a common one.
 */
function guessEndings(table: CaseTable): { likely: Uint8Array; sure: Uint8Array } {
  const { log, marks } = table;
  const [having, ending] = [new Int32Array(log.activities.length), new Int32Array(log.activities.length)];
  for (let event = 0; event < marks.length; event++) {
    const activity = log.activityOf[event] as number;
    if (!((marks[event] as number) & IS_AGAIN)) (having[activity] as number)++;
    if (!((marks[event] as number) & IS_FOLLOWED) && !log.unfinished.has(event)) (ending[activity] as number)++;
  }
  const endingsIf = (isEnding: (ended: number, goneOn: number) => boolean) =>
    Uint8Array.from(log.activities, (id, activity) => {
      const ended = ending[activity] as number;
      return Number(
        ended > 0 &&
          (isEnding(ended, (having[activity] as number) - ended) || ENDING_WORDS.test(id.replaceAll('_', ' '))),
      );
    });
  return {
    likely: endingsIf((ended, goneOn) => goneOn < LEAST_GOING_ON || goneOn <= ended),
    sure: endingsIf((_, goneOn) => goneOn === 0),
  };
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

/** Only of an imported log is it guessed. Madang knows which of its own cases have ended. */
export function opennessOf(table: CaseTable, endings: number[] | 'any' | 'guess'): Openness {
  const isEnding = new Uint8Array(table.log.activities.length);
  if (Array.isArray(endings)) {
    for (const activity of endings) isEnding[activity] = 1;
    return judge(table, isEnding, true);
  }
  if (endings === 'any') return judge(table, isEnding.fill(1), false);
  const { likely, sure } = guessEndings(table);
  const guessed = judge(table, likely, false);
  // Where most cases would be open, the process may simply have no fixed end.
  const isCredible = guessed.isOpen.filter((why) => why === STOPS_MIDWAY).length * 2 <= table.size;
  const isInDoubt = sure.includes(1) ? judge(table, sure, false).isOpen : undefined;
  return { ...(isCredible ? guessed : opennessOf(table, 'any')), isInDoubt };
}
