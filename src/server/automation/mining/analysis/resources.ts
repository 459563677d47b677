import { type Handover, PAGE_ROWS, type Resource } from '../../../../contract/automation/mining-views.ts';
import { finderOf } from './case-list.ts';
import { timerOf } from './links.ts';
import type { Selection } from './selection.ts';
import { TimeLists, ranked } from './statistics.ts';
import { CaseCounts } from './tally.ts';
import { problems } from './view-problems.ts';

const SHOWN_ACTIVITIES = 6;

/** Visits the rows of the chosen cases, be they events or links. */
function eachRow(cases: Int32Array, firsts: Int32Array, visit: (row: number, ofCase: number) => void): void {
  for (const ofCase of cases)
    for (let row = firsts[ofCase] as number; row < (firsts[ofCase + 1] as number); row++) visit(row, ofCase);
}

/** Counts and times rows by a key, which is -1 for a row that is left out. The groups come commonest first. */
function grouped(
  cases: Int32Array,
  firsts: Int32Array,
  keyOf: (row: number) => number,
  timeOf: (row: number) => number,
) {
  const [slots, counts] = [new Map<number, number>(), [] as number[]];
  const slotOf = new Int32Array(firsts.at(-1) ?? 0).fill(-1);
  eachRow(cases, firsts, (row) => {
    const key = keyOf(row);
    if (key < 0) return;
    let slot = slots.get(key);
    if (slot === undefined) slots.set(key, (slot = counts.push(0) - 1));
    (counts[slot] as number)++;
    slotOf[row] = slot;
  });
  const [keys, room] = [[...slots.keys()], Int32Array.from(counts)];
  const [times, inCases] = [new TimeLists(room), new CaseCounts(room.length)];
  eachRow(cases, firsts, (row, ofCase) => {
    const slot = slotOf[row] as number;
    if (slot < 0) return;
    times.add(slot, timeOf(row));
    inCases.add(slot, ofCase);
  });
  return ranked(room).map((slot) => ({
    key: keys[slot] as number,
    count: counts[slot] as number,
    cases: inCases.counts[slot] as number,
    times: () => times.timesOf(slot),
  }));
}

export function listResources({ log, table, cases }: Selection, q: string, offset: number) {
  if (!log.resource) throw problems.noResources();
  const [{ codes, texts }, holds, size] = [log.resource, finderOf(q), log.activities.length];
  const timeOf = (event: number) => {
    const took = table.took[event] as number;
    if (log.timing === 'ends') return took;
    return Number.isNaN(took + (log.starts[event] as number)) ? Number.NaN : (table.worked[event] as number);
  };
  const all = grouped(cases, log.firsts, (event) => codes[event] as number, timeOf).filter(({ key }) =>
    holds(texts[key] ?? ''),
  );
  const shown = all.slice(offset, offset + PAGE_ROWS);
  const isShown = new Uint8Array(texts.length);
  for (const { key } of shown) isShown[key] = 1;
  const keyOf = (event: number) =>
    isShown[codes[event] as number] ? (codes[event] as number) * size + (log.activityOf[event] as number) : -1;
  const doings = Map.groupBy(grouped(cases, log.firsts, keyOf, timeOf), ({ key }) => Math.floor(key / size));
  const rows = shown.map(({ key, times, ...counts }): Resource => ({
    name: texts[key] as string,
    ...counts,
    time: times(),
    activities: (doings.get(key) ?? []).slice(0, SHOWN_ACTIVITIES).map((doing) => ({
      name: table.nameOf(doing.key % size),
      count: doing.count,
      median: doing.times()?.median,
    })),
  }));
  return { total: all.length, rows };
}

/** A case is handed over when a step follows one that somebody else did. */
export function listHandovers({ log, table: { links }, cases }: Selection, offset: number) {
  if (!log.resource) throw problems.noResources();
  const [{ codes, texts }, timeBetween] = [log.resource, timerOf(log)];
  const keyOf = (link: number) => {
    const from = codes[links.from[link] as number] as number;
    const to = codes[links.to[link] as number] as number;
    return from < 0 || to < 0 || from === to ? -1 : from * texts.length + to;
  };
  const all = grouped(cases, links.firsts, keyOf, (link) =>
    timeBetween(links.from[link] as number, links.to[link] as number),
  );
  const rows = all.slice(offset, offset + PAGE_ROWS).map(({ key, times, ...counts }): Handover => ({
    from: texts[Math.floor(key / texts.length)] as string,
    to: texts[key % texts.length] as string,
    ...counts,
    time: times(),
  }));
  return { total: all.length, rows };
}
