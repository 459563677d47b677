import { type Choices, PAGE_ROWS, type ValueGroup } from '../../../../contract/automation/mining-views.ts';
import { LIMITS } from '../../../../contract/platform/limits.ts';
import type { NumberColumn } from '../log.ts';
import { finderOf } from './case-list.ts';
import { attributeNamed } from './filters.ts';
import { type Selection, leadTimeOf } from './selection.ts';
import { TimeLists, ranked } from './statistics.ts';
import { CaseCounts } from './tally.ts';

/** Numbers and times are shown in at most so many ranges, each with about as many rows. */
const RANGES = 10;

export function choicesOf({ log, table }: Selection): Choices {
  const counts = new Int32Array(log.activities.length);
  for (const activity of log.activityOf) (counts[activity] as number)++;
  const first = table.begins.reduce((least, begin) => Math.min(least, begin), Infinity);
  const last = table.begins.reduce(
    (most, begin, ofCase) => Math.max(most, begin + (table.leadTimes[ofCase] as number)),
    first,
  );
  return {
    activities: ranked(counts)
      .slice(0, LIMITS.offeredActivities)
      .map((activity) => ({ id: log.activities[activity] as string, name: table.nameOf(activity) })),
    attributes: [...log.caseAttributes, ...log.eventAttributes].map(({ name, kind }) => ({ name, kind })),
    reading: log.reading,
    hasResources: log.resource !== undefined,
    period: Number.isFinite(last) ? [first, last] : undefined,
  };
}

function rangesOf({ values }: NumberColumn, eachRow: (visit: (row: number) => void) => void) {
  const all = new Float64Array(values.length);
  let size = 0;
  eachRow((row) => {
    if (!Number.isNaN(values[row])) all[size++] = values[row] as number;
  });
  const sorted = all.subarray(0, size).toSorted();
  const ranges: { min: number; max: number }[] = [];
  for (let first = 0; first < size;) {
    let last = first + Math.ceil((size - first) / (RANGES - ranges.length)) - 1;
    // A value that fills a range by itself is kept apart from the rarer ones below it.
    if (sorted[last] === sorted[last + 1] && sorted[first] !== sorted[last])
      last = sorted.indexOf(sorted[last] as number, first) - 1;
    while (sorted[last + 1] === sorted[last]) last++;
    ranges.push({ min: sorted[first] as number, max: sorted[last] as number });
    first = last + 1;
  }
  return ranges;
}

/** A case counts for every value that any of its events has. Those with none come under the empty value. */
export function listValues(selection: Selection, name: string | undefined, q: string, offset: number) {
  const { log, cases } = selection;
  const { column, isOfCase } = attributeNamed(log, name);
  const rowsOf = (ofCase: number, visit: (row: number) => void) => {
    if (isOfCase) return visit(ofCase);
    for (let event = log.firsts[ofCase] as number; event < (log.firsts[ofCase + 1] as number); event++) visit(event);
  };
  const ranges =
    column.kind === 'text' ? [] : rangesOf(column, (visit) => cases.forEach((ofCase) => rowsOf(ofCase, visit)));
  const texts = column.kind === 'text' ? column.texts : [];
  const none = texts.length + ranges.length;
  const slotOf = (row: number) =>
    column.kind === 'text'
      ? (column.codes[row] as number)
      : ranges.findIndex(({ max }) => (column.values[row] as number) <= max);

  function count(onCounted?: (slot: number, ofCase: number) => void): Int32Array {
    const counts = new CaseCounts(none + 1);
    let [ofCase, hasOne] = [0, false];
    const add = (slot: number) => counts.add(slot, ofCase) && onCounted?.(slot, ofCase);
    const visit = (row: number) => {
      const slot = slotOf(row);
      if (slot < 0) return;
      hasOne = true;
      add(slot);
    };
    for (ofCase of cases) {
      hasOne = false;
      rowsOf(ofCase, visit);
      if (!hasOne) add(none);
    }
    return counts.counts;
  }
  const counts = count();
  const times = new TimeLists(counts);
  count((slot, ofCase) => times.add(slot, leadTimeOf(selection, ofCase)));

  const holds = finderOf(q);
  const slots =
    column.kind === 'text'
      ? ranked(counts).filter((slot) => holds(texts[slot] ?? ''))
      : [...counts.keys()].filter((slot) => counts[slot]);
  const rows = slots.slice(offset, offset + PAGE_ROWS).map((slot): ValueGroup => ({
    ...(ranges[slot] ?? { value: texts[slot] ?? '' }),
    cases: counts[slot] as number,
    median: times.timesOf(slot)?.median,
  }));
  return { total: slots.length, rows };
}
