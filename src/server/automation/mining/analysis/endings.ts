import { DAY_MS } from '../../../../contract/platform/limits.ts';
import { plain } from '../reading/headings.ts';
import { type CaseTable, IS_AGAIN, IS_FOLLOWED } from './case-table.ts';

/** Fewer cases that go on after an activity prove nothing about it. */
const LEAST_GOING_ON = 3;
/** Where cases are closed by name, another ending needs so many that stop at it for each one that goes on. */
const STOPS_BESIDE_CLOSING = 4;
/** So many cases that stood for so many usual waits, and at least so long, were not just cut off by the export. */
const [LEAST_AT_REST, USUAL_WAITS, LEAST_REST_MS] = [10, 10, DAY_MS];

/** These end a case even where most are taken up again, as after a rejection. */
const ENDING_WORDS =
  /\b(reject|cancel|declin|den(y|ied)|refus|withdr|abort|abandon|clos(e|ing)|resolv|ab(ge)?lehn|storn|abgebrochen|gelöst)|반려|거절|거부|취소|철회|기각|종료|종결|却下|否認|取消|取り消|キャンセル|終了|クローズ|拒绝|驳回|撤回|关闭|结束/i;
/** Whole names only, since "Review completed" and 접수완료 are steps on the way. */
const CLOSING =
  /^(closed?|done|completed?|finished|(ab)?geschlossen|erledigt|(처리|결재|최종)?완료|종료|종결|(対応|処理)?完了|終了|クローズ|已?(完成|办结|关闭|结束))$/;

const stopsAt = ({ log, marks }: CaseTable, event: number) =>
  !((marks[event] as number) & IS_FOLLOWED) && !log.unfinished.has(event);

/** By activity, the cases that stop at it and those that go on. */
function countsOf(table: CaseTable) {
  const { log, marks } = table;
  const [having, stopped] = [new Int32Array(log.activities.length), new Int32Array(log.activities.length)];
  for (let event = 0; event < marks.length; event++) {
    const activity = log.activityOf[event] as number;
    if (!((marks[event] as number) & IS_AGAIN)) (having[activity] as number)++;
    if (stopsAt(table, event)) (stopped[activity] as number)++;
  }
  return Array.from(stopped, (count, activity) => ({ stopped: count, goneOn: (having[activity] as number) - count }));
}

/** By activity, the cases that stopped at it long before the log ends. */
function atRestIn(table: CaseTable): Int32Array {
  const [{ activities, activityOf, ends }, { links }] = [table.log, table];
  const [left, waited] = [new Int32Array(activities.length), new Float64Array(activities.length)];
  for (let link = 0; link < links.size; link++) {
    const from = links.from[link] as number;
    (left[activityOf[from] as number] as number)++;
    (waited[activityOf[from] as number] as number) +=
      (ends[links.to[link] as number] as number) - (ends[from] as number);
  }
  const last = ends.reduce((latest, end) => Math.max(latest, end));
  const before = waited.map(
    (time, activity) => last - Math.max((USUAL_WAITS * time) / (left[activity] as number), LEAST_REST_MS),
  );
  const atRest = new Int32Array(activities.length);
  for (const [event, activity] of activityOf.entries())
    if ((ends[event] as number) < (before[activity] as number) && stopsAt(table, event)) (atRest[activity] as number)++;
  return atRest;
}

/**
 * By activity, whether it is a `likely` ending, and a `sure` one, after which no case goes on. A rare ending counts
 * like a common one. There are no likely ones if the process seems to have no fixed end.
 */
export function guessEndings(table: CaseTable): { likely?: Uint8Array; sure: Uint8Array } {
  const [names, counts] = [table.log.activities, countsOf(table)];
  const closes = names.map((name) => CLOSING.test(plain(name)));
  const hasClosing = counts.some(({ stopped, goneOn }, activity) => closes[activity] && stopped > goneOn);
  const endingsIf = (seemsSo: (count: (typeof counts)[number]) => boolean) =>
    Uint8Array.from(counts, (count, activity) => {
      const isNamed = closes[activity] || ENDING_WORDS.test(names[activity]?.replaceAll('_', ' ') ?? '');
      return Number(count.stopped > 0 && (isNamed || seemsSo(count)));
    });
  const likely = endingsIf(({ stopped, goneOn }) =>
    hasClosing ? stopped >= goneOn * STOPS_BESIDE_CLOSING : goneOn < LEAST_GOING_ON || goneOn <= stopped,
  );
  const sure = endingsIf(({ goneOn }) => goneOn === 0);
  const strays = counts.map(({ stopped }, activity) => (likely[activity] ? 0 : stopped));
  const areAtRest = (atRest: number, activity: number) =>
    !likely[activity] && atRest >= LEAST_AT_REST && atRest * 2 > (strays[activity] as number);
  const strayCases = strays.reduce((sum, count) => sum + count, 0);
  const isFixed = hasClosing || strayCases === 0 || (strayCases * 2 <= table.size && !atRestIn(table).some(areAtRest));
  return { likely: isFixed ? likely : undefined, sure };
}
