import type { Filter, View } from '../../../../contract/automation/mining-filter.ts';
import { comparable } from '../../../../contract/platform/search-text.ts';
import { conformanceTest } from '../conformance/judge.ts';
import { type Attribute, type Log, beginOf } from '../log.ts';
import { type CaseTable, FOLLOWS, IS_AGAIN, IS_FOLLOWED } from './case-table.ts';
import { variantOfKey } from './variants.ts';
import { problems } from './view-problems.ts';

type Test = (ofCase: number) => boolean;
type By<Kind extends Filter['by']> = Extract<Filter, { by: Kind }>;

const NAMED_IN_ERRORS = 20;

/** Letter case matters only where it tells two names apart. */
function placeOf(names: string[], name: string): number {
  const exact = names.indexOf(name);
  const sought = comparable(name);
  return exact >= 0 ? exact : names.findIndex((each) => comparable(each) === sought);
}

export function activityNamed(table: CaseTable, name: string): number {
  const byId = placeOf(table.log.activities, name);
  if (byId >= 0) return byId;
  const names = table.log.activities.map((_, activity) => table.nameOf(activity));
  const byName = placeOf(names, name);
  if (byName < 0) throw problems.unknownActivity({ name, names: names.slice(0, NAMED_IN_ERRORS).join(', ') });
  return byName;
}

/** Without a name, it is the resource. */
export function attributeNamed(log: Log, name: string | undefined): { column: Attribute; isOfCase: boolean } {
  const all = [...log.caseAttributes, ...log.eventAttributes, ...(log.resource ? [log.resource] : [])];
  const names = all.map((column) => column.name);
  const column = name === undefined ? log.resource : all[placeOf(names, name)];
  if (column) return { column, isOfCase: log.caseAttributes.includes(column) };
  throw name === undefined
    ? problems.noResources()
    : problems.unknownAttribute({ name, names: names.slice(0, NAMED_IN_ERRORS).join(', ') || '–' });
}

function maskOf(size: number, places: number[]): Uint8Array {
  const mask = new Uint8Array(size);
  for (const place of places) if (place >= 0) mask[place] = 1;
  return mask;
}

/** Whether any of a case's rows passes, be they its events or its links. */
export function anyOf(firsts: Int32Array, passes: (row: number) => boolean): Test {
  return (ofCase) => {
    for (let row = firsts[ofCase] as number; row < (firsts[ofCase + 1] as number); row++) if (passes(row)) return true;
    return false;
  };
}

function byTime({ begins, leadTimes }: CaseTable, { rule, min = -Infinity, max = Infinity }: By<'time'>): Test {
  const [endIsAfterMin, endIsBeforeMax] = [
    rule === 'active' || rule === 'ended',
    rule === 'within' || rule === 'ended',
  ];
  return (ofCase) => {
    const start = begins[ofCase] as number;
    const end = start + (leadTimes[ofCase] as number);
    return (endIsAfterMin ? end : start) >= min && (endIsBeforeMax ? end : start) <= max;
  };
}

function byActivity(table: CaseTable, { rule, values }: By<'activity'>): Test {
  const { log, marks } = table;
  const isNamed = maskOf(
    log.activities.length,
    values.map((name) => activityNamed(table, name)),
  );
  const looksAt = { has: 0, starts: FOLLOWS, ends: IS_FOLLOWED, repeats: IS_AGAIN }[rule];
  const wants = looksAt & IS_AGAIN;
  return anyOf(
    log.firsts,
    (event) => isNamed[log.activityOf[event] as number] === 1 && ((marks[event] as number) & looksAt) === wants,
  );
}

function byEdge(table: CaseTable, filter: By<'edge'>): Test {
  const { log, links } = table;
  const { activityOf, firsts, ends } = log;
  const [from, to] = [activityNamed(table, filter.from), activityNamed(table, filter.to)];
  if (!filter.eventually)
    return anyOf(
      links.firsts,
      (link) => activityOf[links.from[link] as number] === from && activityOf[links.to[link] as number] === to,
    );
  return (ofCase) => {
    let firstEnd = Infinity;
    for (let event = firsts[ofCase] as number; event < (firsts[ofCase + 1] as number); event++) {
      if (activityOf[event] === to && beginOf(log, event) >= firstEnd) return true;
      if (activityOf[event] === from && !log.unfinished.has(event))
        firstEnd = Math.min(firstEnd, ends[event] as number);
    }
    return false;
  };
}

function byAttribute(
  log: Log,
  name: string | undefined,
  { values, min, max }: Omit<By<'attribute'>, 'by' | 'name'>,
): Test {
  const { column, isOfCase } = attributeNamed(log, name);
  const inCase = (passes: (row: number) => boolean) => (isOfCase ? passes : anyOf(log.firsts, passes));
  const named = values?.filter((value) => value !== '');
  let [has, matches]: Test[] = [];
  if (column.kind === 'text') {
    if (min !== undefined || max !== undefined) throw problems.notARange({ name: column.name });
    const isNamed =
      named &&
      maskOf(
        column.texts.length,
        named.map((value) => placeOf(column.texts, value)),
      );
    has = inCase((row) => (column.codes[row] as number) >= 0);
    matches = isNamed ? inCase((row) => isNamed[column.codes[row] as number] === 1) : has;
  } else {
    const numbers = named && new Set(named.map(Number));
    const [low, high] = [min ?? -Infinity, max ?? Infinity];
    has = inCase((row) => !Number.isNaN(column.values[row]));
    matches = inCase((row) => {
      const value = column.values[row] as number;
      return value >= low && value <= high && (numbers?.has(value) ?? true);
    });
  }
  return values?.includes('') ? (ofCase) => matches(ofCase) || !has(ofCase) : matches;
}

function byHandover({ log, links }: CaseTable, filter: By<'handover'>): Test {
  if (!log.resource) throw problems.noResources();
  const { codes, texts } = log.resource;
  const [from, to] = [placeOf(texts, filter.from), placeOf(texts, filter.to)];
  if (from < 0 || to < 0) return () => false;
  return anyOf(
    links.firsts,
    (link) => codes[links.from[link] as number] === from && codes[links.to[link] as number] === to,
  );
}

/** Whether a case is one that the filter names, before its `not`. */
export function testOf(table: CaseTable, isOpen: Uint8Array, filter: Filter, models: View['models']): Test {
  const { log, variants, leadTimes } = table;
  if (log.timing === 'none' && (filter.by === 'time' || filter.by === 'duration')) throw problems.noTimes();
  switch (filter.by) {
    case 'time': {
      const test = byTime(table, filter);
      return filter.rule === 'ended' || filter.rule === 'within' ? (ofCase) => !isOpen[ofCase] && test(ofCase) : test;
    }
    case 'duration': {
      const { min = -Infinity, max = Infinity } = filter;
      return (ofCase) => (leadTimes[ofCase] as number) >= min && (leadTimes[ofCase] as number) <= max;
    }
    case 'activity':
      return byActivity(table, filter);
    case 'edge':
      return byEdge(table, filter);
    case 'variant': {
      const isNamed = maskOf(
        variants.examples.length,
        filter.values.map((key) => variantOfKey(variants, key)),
      );
      return (ofCase) => isNamed[variants.of[ofCase] as number] === 1;
    }
    case 'attribute':
      return byAttribute(log, filter.name, filter);
    case 'resource':
      return byAttribute(log, undefined, filter);
    case 'handover':
      return byHandover(table, filter);
    case 'conformance':
      return conformanceTest(table, isOpen, filter, models?.[filter.model]);
    case 'open':
      return (ofCase) => isOpen[ofCase] !== 0;
  }
}
