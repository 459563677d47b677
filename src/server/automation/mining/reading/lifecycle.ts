import type { Span } from '../../../../contract/automation/lead-time.ts';
import type { TextColumn } from '../log.ts';
import type { Order } from './order.ts';

/** A notice, such as an assignment, is no work. A step that was aborted has ended like any other. */
type Stage = 'start' | 'end' | 'pause' | 'resume' | 'notice';

const stagesOfWords = (words: Record<Stage, string>) =>
  new Map(Object.entries(words).flatMap(([stage, all]) => all.split(' ').map((word) => [word, stage as Stage])));

/** The transitions of the XES standard. */
const STANDARD = stagesOfWords({
  start: 'start',
  end: 'complete ateabort piabort unknown',
  pause: 'suspend',
  resume: 'resume',
  notice: 'schedule assign reassign withdraw autoskip manualskip',
});

/** What other systems call them. These may as well be the states of a ticket, so they count only if they pair up. */
const EVERYDAY = stagesOfWords({
  start:
    'started starting begin began begun running inprogress openrunning openrunninginprogress 시작 착수 개시 진행 진행중 開始 着手 进行中 开始',
  end: 'completed completion end ended finish finished done stop stopped success succeeded fail failed error abort aborted cancel cancelled canceled closed closedcompleted 완료 종료 끝 실패 취소 完了 終了 失敗 中止 完成 结束 結束 失败 取消',
  pause: 'suspended pause paused onhold openrunningsuspended 보류 일시정지 중단 中断 保留 一時停止 暂停',
  resume: 'resumed 재개 再開 恢复',
  notice: 'scheduled assigned reassigned withdrawn queued 예약 배정 할당 予定 割当 分配',
});

const SURE_START = /^(start|started|begin|시작|開始|开始)$/;
const MOST_WORDS = 50;

const wordOf = (text: string) => text.toLowerCase().replace(/[^\p{L}]/gu, '');

function hasManyValues(codes: Int32Array): boolean {
  for (let row = 0; row < codes.length; row++) if ((codes[row] as number) >= MOST_WORDS) return true;
  return false;
}

export interface Events {
  order: Order;
  activityOf: Int32Array;
  times: Float64Array;
}

export interface Lifecycle {
  codes: Int32Array;
  /** By code. */
  stages: Stage[];
}

/** Whether most starts are followed by an end of the same activity, rather than marking where a case starts. */
function pairsUp({ codes, stages }: Lifecycle, { order: { firsts, rows }, activityOf }: Events): boolean {
  let [starts, pairs] = [0, 0];
  for (let number = 0; number + 1 < firsts.length; number++) {
    const begun = new Set<number | undefined>();
    for (const row of rows.subarray(firsts[number], firsts[number + 1])) {
      const stage = stages[codes[row] as number] ?? 'end';
      if (stage === 'start' && !begun.has(activityOf[row])) starts++;
      if (stage === 'start') begun.add(activityOf[row]);
      else if (stage === 'end' && begun.delete(activityOf[row])) pairs++;
    }
  }
  return pairs > 0 && pairs * 2 >= starts;
}

/**
 * What a column says of each event's stage, if it is a lifecycle. The words of the standard count in a column that is
 * called so. Any others must show what they mean by pairing up.
 */
export function lifecycleIn(column: TextColumn, isCalledSo: boolean, events: Events): Lifecycle | undefined {
  if (!isCalledSo && hasManyValues(column.codes)) return undefined;
  const { codes, texts } = column;
  const words = texts.map(wordOf);
  const everyday = words.map((word) => STANDARD.get(word) ?? EVERYDAY.get(word));
  const standard = words.map((word) => STANDARD.get(word) ?? 'end');
  // Among unknown words, "In progress" or "Assigned" is the state of a ticket.
  const stages = everyday.every((stage) => stage !== undefined)
    ? everyday
    : standard.map((stage, code) => (SURE_START.test(words[code] ?? '') ? 'start' : stage));
  const isStandard = isCalledSo && words.every((word) => STANDARD.has(word));
  if (!isStandard && stages.includes('start') && pairsUp({ codes, stages }, events)) return { codes, stages };
  const hasWork = standard.includes('start') || standard.includes('end');
  return isCalledSo && hasWork && standard.some((stage) => stage !== 'end') ? { codes, stages: standard } : undefined;
}

export interface Paired extends Order {
  /** Beside `rows`, which has the row of each event's end, that of its start. */
  startRows: Int32Array;
  starts: Float64Array;
  /** NaN where a start has no end. */
  ends: Float64Array;
  pauses: Map<number, Span[]>;
  bounds: Map<number, [number, number]>;
}

/** Makes one event of each start and its end. Where an activity runs twice at once, `instances` may say which ends. */
export function paired({ codes, stages }: Lifecycle, events: Events, instances?: TextColumn): Paired {
  const { order, activityOf, times } = events;
  const size = order.rows.length;
  const [firsts, rows, startRows] = [new Int32Array(order.firsts.length), new Int32Array(size), new Int32Array(size)];
  const [starts, ends] = [new Float64Array(size), new Float64Array(size)];
  const [pauses, bounds]: [Paired['pauses'], Paired['bounds']] = [new Map(), new Map()];
  const keys = (instances?.texts.length ?? 0) + 1;
  const keyOf = (row: number) => (activityOf[row] as number) * keys + (instances?.codes[row] ?? -1) + 1;
  const stageOf = (row: number) => stages[codes[row] as number] ?? 'end';
  const isWork = (row: number) => stageOf(row) === 'start' || stageOf(row) === 'end';
  let count = 0;

  function add(row: number, start: number, end: number): number {
    rows[count] = startRows[count] = row;
    starts[count] = start;
    ends[count] = end;
    return count++;
  }

  /** Rows that were sorted by their words have "complete" before the "start" of the same moment. */
  const hasJustEnded = (row: number) =>
    ends[count - 1] === times[row] &&
    Number.isNaN(starts[count - 1]) &&
    keyOf(rows[count - 1] as number) === keyOf(row);

  for (let number = 0; number + 1 < firsts.length; number++) {
    const [from, to] = [order.firsts[number] as number, order.firsts[number + 1] as number];
    const running = new Map<number, number[]>();
    for (let place = from; place < to; place++) {
      const row = order.rows[place] as number;
      const time = times[row] as number;
      const stage = stageOf(row);
      const queue = running.get(keyOf(row));
      const oldest = queue?.[0];
      if (stage === 'start') {
        if (count > (firsts[number] as number) && hasJustEnded(row)) starts[count - 1] = time;
        else if (queue) queue.push(add(row, time, Number.NaN));
        else running.set(keyOf(row), [add(row, time, Number.NaN)]);
      } else if (oldest === undefined) {
        if (stage === 'end') add(row, Number.NaN, time);
      } else if (stage === 'end') {
        queue?.shift();
        rows[oldest] = row;
        ends[oldest] = time;
      } else if (stage !== 'notice') {
        const own = pauses.get(oldest) ?? [];
        const last = own.at(-1);
        if (last?.to === Infinity) last.to = stage === 'resume' ? time : last.to;
        else if (stage === 'pause')
          pauses.set(oldest, own).get(oldest)?.push({ kind: 'idle', from: time, to: Infinity });
      }
    }
    const [first, last] = [order.rows[from] as number, order.rows[to - 1] as number];
    // A case in which nothing has begun yet is still a case.
    if (count === firsts[number]) add(first, times[first] as number, Number.NaN);
    if (!isWork(first) || !isWork(last)) bounds.set(number, [times[first] as number, times[last] as number]);
    firsts[number + 1] = count;
  }
  const cut = <Numbers extends Int32Array | Float64Array>(all: Numbers) => all.slice(0, count) as Numbers;
  return { firsts, rows: cut(rows), startRows: cut(startRows), starts: cut(starts), ends: cut(ends), pauses, bounds };
}
