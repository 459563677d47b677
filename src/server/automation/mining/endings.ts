import { DAY_MS } from '../../../contract/platform/limits.ts';
import { type CaseTable, IS_AGAIN, IS_FOLLOWED } from './case-table.ts';
import { plain } from './headings.ts';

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

/** By activity: the cases that have it and that stop at it, and how many of those have long been at rest. */
function countsOf({ log, marks, links }: CaseTable) {
  const { activityOf, ends } = log;
  const counts = log.activities.map(() => ({ having: 0, stopped: 0, atRest: 0, left: 0, waited: 0 }));
  const at = (event: number) => counts[activityOf[event] as number] as (typeof counts)[number];
  let last = -Infinity;
  for (let event = 0; event < ends.length; event++) last = Math.max(last, ends[event] as number);
  for (let link = 0; link < links.size; link++) {
    const from = links.from[link] as number;
    at(from).left++;
    at(from).waited += (ends[links.to[link] as number] as number) - (ends[from] as number);
  }
  for (let event = 0; event < marks.length; event++) {
    const own = at(event);
    if (!((marks[event] as number) & IS_AGAIN)) own.having++;
    if ((marks[event] as number) & IS_FOLLOWED || log.unfinished.has(event)) continue;
    own.stopped++;
    if (last - (ends[event] as number) > Math.max((USUAL_WAITS * own.waited) / own.left, LEAST_REST_MS)) own.atRest++;
  }
  return counts.map(({ having, stopped, atRest }) => ({ stopped, goneOn: having - stopped, atRest }));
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
  const elsewhere = counts.filter((_, activity) => !likely[activity]);
  const isFixed =
    hasClosing ||
    (elsewhere.reduce((sum, { stopped }) => sum + stopped, 0) * 2 <= table.size &&
      !elsewhere.some(({ stopped, atRest }) => atRest >= LEAST_AT_REST && atRest * 2 > stopped));
  return { likely: isFixed ? likely : undefined, sure };
}
