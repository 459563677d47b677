import {
  type AttributeValue,
  type CASE_ORDERS,
  type CaseEvent,
  type CaseRow,
  PAGE_ROWS,
} from '../../../../contract/automation/mining-views.ts';
import { type Attribute, type Log, valueOf } from '../log.ts';
import { anyOf } from './filters.ts';
import type { Selection } from './selection.ts';
import { keyOfVariant } from './variants.ts';
import { problems } from './view-problems.ts';

const known = (time: number | undefined) => (Number.isNaN(time) ? undefined : time);

/** Returns whether a text holds the words that were typed, whatever their letter case. */
export function finderOf(q: string): (text: string) => boolean {
  const pattern = new RegExp(RegExp.escape(q.trim().normalize()), 'i');
  return (text) => pattern.test(text);
}

function valuesOf(columns: Attribute[], row: number): AttributeValue[] {
  return columns.flatMap((column) => {
    const value = valueOf(column, row);
    return value === undefined ? [] : { name: column.name, kind: column.kind, value };
  });
}

/** A case's name, unless an earlier case has the same, as two traces of an XES file may. */
function keyOf({ caseNames }: Log, ofCase: number): string {
  const name = caseNames[ofCase] ?? '';
  return caseNames.indexOf(name) === ofCase ? name : `\n${ofCase}`;
}

function rowOf({ log, table, isOpen }: Selection, ofCase: number): CaseRow {
  const steps = table.stepsOf(ofCase);
  return {
    key: keyOf(log, ofCase),
    name: (log.caseTitles ?? log.caseNames)[ofCase] ?? '',
    steps: steps.length,
    last: table.nameOf(steps.at(-1) as number),
    isOpen: isOpen[ofCase] !== 0,
    start: log.timing === 'none' ? undefined : table.begins[ofCase],
    duration: known(table.leadTimes[ofCase]),
    attributes: valuesOf(log.caseAttributes, ofCase),
  };
}

/** By their names, and by every text that they or their events have. */
function found({ log, cases }: Selection, q: string): Int32Array {
  const holds = finderOf(q);
  const testsOf = (columns: (Attribute | undefined)[]) =>
    columns.flatMap((column) => {
      if (column?.kind === 'number') return (row: number) => column.values[row] === Number(q);
      if (column?.kind !== 'text') return [];
      const isFound = column.texts.map(holds);
      return isFound.includes(true) ? (row: number) => isFound[column.codes[row] as number] === true : [];
    });
  const tests = [
    (ofCase: number) => holds((log.caseTitles ?? log.caseNames)[ofCase] ?? ''),
    ...testsOf(log.caseAttributes),
    ...testsOf([log.resource, ...log.eventAttributes]).map((test) => anyOf(log.firsts, test)),
  ];
  return cases.filter((ofCase) => tests.some((test) => test(ofCase)));
}

export interface CaseQuery {
  q: string;
  order: (typeof CASE_ORDERS)[number];
  descending: boolean;
  offset: number;
}

export function listCases(selection: Selection, { q, order, descending, offset }: CaseQuery) {
  const {
    log: { caseNames, caseTitles: names = caseNames, firsts },
    table,
  } = selection;
  const by = (sizeOf: (ofCase: number) => number) => (a: number, b: number) => sizeOf(a) - sizeOf(b);
  const { compare: compareNames } = new Intl.Collator('en', { numeric: true });
  const compare = {
    name: (a: number, b: number) => compareNames(names[a] as string, names[b] as string),
    start: by((ofCase) => table.begins[ofCase] as number),
    duration: by((ofCase) => table.leadTimes[ofCase] || 0),
    steps: by((ofCase) => (firsts[ofCase + 1] as number) - (firsts[ofCase] as number)),
  }[order];
  const sorted = Array.from(q.trim() ? found(selection, q) : selection.cases).toSorted(
    descending ? (a, b) => compare(b, a) : compare,
  );
  return {
    total: sorted.length,
    rows: sorted.slice(offset, offset + PAGE_ROWS).map((ofCase) => rowOf(selection, ofCase)),
  };
}

function eventOf({ log, table }: Selection, event: number): CaseEvent {
  const isUnfinished = log.unfinished.has(event);
  const took = known(table.took[event]);
  const hasEnd = log.timing === 'starts' ? took !== undefined : log.timing !== 'none' && !isUnfinished;
  const end = hasEnd ? log.ends[event] : undefined;
  return {
    activity: table.nameOf(log.activityOf[event] as number),
    ready: end === undefined || took === undefined ? undefined : end - took,
    start: known(log.starts[event]),
    end,
    isUnfinished,
    resource: log.resource?.texts[log.resource.codes[event] as number],
    attributes: valuesOf(log.eventAttributes, event),
  };
}

/** It opens whether or not it passes the filters. */
export function showCase(selection: Selection, key: string, offset: number) {
  const { log, table } = selection;
  const ofCase = /^\n\d+$/.test(key) ? Number(key) : log.caseNames.indexOf(key);
  if (log.caseNames[ofCase] === undefined) throw problems.unknownCase();
  const row = rowOf(selection, ofCase);
  const first = (log.firsts[ofCase] as number) + offset;
  return {
    ...row,
    variant: keyOfVariant(table.variants, table.variants.of[ofCase] as number),
    events: Array.from({ length: Math.min(PAGE_ROWS, row.steps - offset) }, (_, place) =>
      eventOf(selection, first + place),
    ),
  };
}
