import type { Cause } from '../../../../contract/automation/conformance.ts';
import { type CaseTable, IS_AGAIN } from '../analysis/case-table.ts';
import { most } from '../analysis/statistics.ts';
import { CaseCounts } from '../analysis/tally.ts';
import type { NumberColumn, TextColumn } from '../log.ts';
import { UNMATCHED } from './matching.ts';

const SHOWN_CAUSES = 3;
const LEAST_CASES = 3;
/** Of the many cuts through a range of numbers, about so many are independent tries. */
const TRIES_OF_A_RANGE = 10;

/** Some of the judged cases, and how many of them deviate. */
type Group = Pick<Cause, 'value' | 'min' | 'max'> & { size: number; hits: number };

interface Splitter {
  column: TextColumn | NumberColumn;
  tries: number;
  groupsOf(deviating: number[], isDeviating: Uint8Array): Iterable<Group>;
}

type Rows = (ofCase: number) => [first: number, end: number];

/** A case has every value that any of its rows has, of those that are `telling`. */
function byText(column: TextColumn, rowsOf: Rows, cases: number[], isTelling?: (row: number) => boolean): Splitter {
  const count = (some: number[]) => {
    const counts = new CaseCounts(column.texts.length);
    for (const ofCase of some)
      for (let [row, end] = rowsOf(ofCase); row < end; row++)
        if ((column.codes[row] as number) >= 0 && isTelling?.(row) !== false)
          counts.add(column.codes[row] as number, ofCase);
    return counts.counts;
  };
  const sizes = count(cases);
  const codes = [...sizes.keys()].filter((code) => (sizes[code] as number) >= LEAST_CASES);
  return {
    column,
    tries: codes.length,
    groupsOf(deviating) {
      const hits = codes.length > 0 ? count(deviating) : [];
      return codes.map((code) => ({
        value: column.texts[code],
        size: sizes[code] as number,
        hits: hits[code] as number,
      }));
    },
  };
}

/** A case has the first number that it gives. Each cut makes a group below it and one above. */
function byRange(column: NumberColumn, rowsOf: Rows, cases: number[]): Splitter {
  const sorted = cases
    .map((ofCase) => ({
      ofCase,
      value: column.values.subarray(...rowsOf(ofCase)).find((value) => !Number.isNaN(value)),
    }))
    .filter((each): each is { ofCase: number; value: number } => each.value !== undefined)
    .toSorted((a, b) => a.value - b.value);
  return {
    column,
    tries: TRIES_OF_A_RANGE,
    *groupsOf(_, isDeviating) {
      const all = sorted.reduce((sum, { ofCase }) => sum + (isDeviating[ofCase] as number), 0);
      let hits = 0;
      for (const [place, { ofCase, value }] of sorted.entries()) {
        hits += isDeviating[ofCase] as number;
        const next = sorted[place + 1];
        if (!next || next.value === value) continue;
        yield { max: value, size: place + 1, hits };
        yield { min: next.value, size: sorted.length - place - 1, hits: all - hits };
      }
    },
  };
}

/**
 * Returns what finds the attribute values that go with a deviation. A value counts if its chi-squared is too high for
 * chance, given how many values were tried.
 */
export function causeFinder(
  { log, marks }: CaseTable,
  labelOf: number[],
  cases: number[],
): (deviating: number[]) => Cause[] {
  const ofCase: Rows = (number) => [number, number + 1];
  const ofEvents: Rows = (number) => [log.firsts[number] as number, log.firsts[number + 1] as number];
  // A step that is extra or done again brings its own values, which follow from the deviation and do not explain it.
  const isTelling = (event: number) =>
    !((marks[event] as number) & IS_AGAIN) && labelOf[log.activityOf[event] as number] !== UNMATCHED;
  const splitters = [...log.caseAttributes, ...log.eventAttributes, ...(log.resource ? [log.resource] : [])].map(
    (column) => {
      const rowsOf = log.caseAttributes.includes(column) ? ofCase : ofEvents;
      return column.kind === 'text'
        ? byText(column, rowsOf, cases, rowsOf === ofEvents ? isTelling : undefined)
        : byRange(column, rowsOf, cases);
    },
  );
  const bar = 2 * Math.log(20 * splitters.reduce((sum, { tries }) => sum + tries, 0));

  return (deviating) => {
    const [all, allHits, isDeviating] = [cases.length, deviating.length, new Uint8Array(log.caseNames.length)];
    for (const number of deviating) isDeviating[number] = 1;
    const found = splitters.flatMap(({ column, groupsOf }) => {
      let best: { score: number; cause: Cause } | undefined;
      for (const group of allHits >= LEAST_CASES ? groupsOf(deviating, isDeviating) : []) {
        const { size, hits } = group;
        const [share, otherShare] = [hits / size, (allHits - hits) / (all - size)];
        const score = ((share - otherShare) ** 2 * size * (all - size) * all) / (allHits * (all - allHits));
        if (hits < LEAST_CASES || share <= otherShare || !(score > (best?.score ?? bar))) continue;
        const { value, min, max } = group;
        best = { score, cause: { attribute: column.name, kind: column.kind, value, min, max, share, otherShare } };
      }
      return best ?? [];
    });
    return most(found, ({ score }) => score, SHOWN_CAUSES).map(({ cause }) => cause);
  };
}
