import { hasAny, picked, pickedCodes, pickedValues, releaseColumn } from '../attributes.ts';
import type { Attribute, Log, TextColumn } from '../log.ts';
import { type Events, type Paired, lifecycleIn, paired } from './lifecycle.ts';
import { type Order, byCase, isNewestFirst, reverseCases, sortByTime } from './order.ts';

/** The events of a file, in its own order. Each has a start or an end, unless the file has no times at all. */
export interface Recorded {
  cases: TextColumn;
  activities: TextColumn;
  starts?: Float64Array;
  ends?: Float64Array;
  resource?: TextColumn;
  /** The column that is called the lifecycle. Without one, any other may turn out to be it, unless this is null. */
  lifecycle?: TextColumn | null;
  eventAttributes: Attribute[];
  caseAttributes: Attribute[];
}

/** What was found out on the way. */
export interface Findings {
  lifecycle?: TextColumn;
  isNewestFirst: boolean;
}

const isText = (column: Attribute) => column.kind === 'text';
const unknown = (length: number) => new Float64Array(length).fill(Number.NaN);

function lifecycleOf({ lifecycle, eventAttributes }: Recorded, events: Events) {
  if (lifecycle === null) return undefined;
  for (const column of lifecycle ? [lifecycle] : eventAttributes.filter(isText)) {
    const found = lifecycleIn(column, column === lifecycle, events);
    if (found) return { column, found };
  }
  return undefined;
}

function unpaired({ starts, ends }: Recorded, order: Order): Omit<Paired, 'startRows'> & Partial<Paired> {
  const inOrder = (times?: Float64Array) => (times ? pickedValues(times, order.rows) : unknown(order.rows.length));
  return { ...order, starts: inOrder(starts), ends: inOrder(ends), pauses: new Map(), bounds: new Map() };
}

/** A step that has only a start lasts until the next one starts. */
function endAtNextStart({ firsts, starts, ends }: Log): void {
  ends.set(starts.subarray(1));
  for (const next of firsts.subarray(1)) ends[next - 1] = starts[next - 1] as number;
}

/** A start without an end keeps its case open, unless every case has that activity and it never ends: a milestone. */
function markUnfinished({ firsts, activities, activityOf, starts, ends, unfinished, isOpen }: Log): void {
  const [endsSomewhere, caseOf] = [new Uint8Array(activities.length), new Map<number, number>()];
  for (let event = 0, number = 0; event < ends.length; event++) {
    if (event === firsts[number + 1]) number++;
    if (Number.isNaN(ends[event])) caseOf.set(event, number);
    else endsSomewhere[activityOf[event] as number] = 1;
  }
  for (const [activity = 0, events] of Map.groupBy(caseOf.keys(), (event) => activityOf[event])) {
    const cases = new Set(events.map((event) => caseOf.get(event)));
    const isMilestone = !endsSomewhere[activity] && cases.size === isOpen.length && cases.size > 1;
    for (const event of events) {
      ends[event] = starts[event] as number;
      if (isMilestone) continue;
      unfinished.add(event);
      isOpen[caseOf.get(event) as number] = 1;
    }
  }
}

/** With `isSpent`, the recorded attributes are given up one by one, so that two copies of them are never held. */
export function assemble(recorded: Recorded, isSpent = false): { log: Log; findings: Findings } {
  const { cases, activities, starts, ends } = recorded;
  const order = byCase(cases.codes, cases.texts.length);
  const times =
    starts && ends
      ? starts.map((start, row) => (Number.isNaN(start) ? (ends[row] as number) : start))
      : (starts ?? ends);
  const isReversed = times !== undefined && isNewestFirst(order, times);
  if (isReversed) reverseCases(order);
  if (times) sortByTime(order, times, ends ?? times);

  const events = { order, activityOf: activities.codes, times: times ?? new Float64Array(cases.codes.length) };
  // A row that has both its times is whole, whatever its status says.
  const staged = starts && ends ? undefined : lifecycleOf(recorded, events);
  const instances = recorded.eventAttributes.filter(isText).find(({ name }) => name === 'concept:instance');
  const done = staged ? paired(staged.found, events, instances) : unpaired(recorded, order);
  const [hasStarts, hasEnds] = staged ? [hasAny(done.starts), hasAny(done.ends)] : [starts, ends];
  const others = [...recorded.eventAttributes, ...(recorded.lifecycle ? [recorded.lifecycle] : [])];
  function inOrder<Column extends Attribute>(column: Column): Column {
    const ordered = picked(column, done.rows, done.startRows);
    if (isSpent && !staged) releaseColumn(column);
    return ordered;
  }

  const log: Log = {
    timing: times ? (hasStarts ? (hasEnds ? 'both' : 'starts') : 'ends') : 'none',
    caseNames: cases.texts,
    firsts: done.firsts,
    recorded: order.firsts.subarray(1).map((next, number) => next - (order.firsts[number] as number)),
    isOpen: new Uint8Array(cases.texts.length),
    bounds: done.bounds,
    caseAttributes: recorded.caseAttributes,
    activities: activities.texts,
    steps: {},
    activityOf: pickedCodes(activities.codes, done.rows),
    starts: done.starts,
    ends: done.ends,
    unfinished: new Set(),
    resource: recorded.resource && picked(recorded.resource, done.rows, done.startRows),
    eventAttributes: others.filter((column) => column !== staged?.column).map(inOrder),
    spans: new Map(),
    pauses: done.pauses,
  };
  if (staged) {
    const eventAttributes = others.map((column) =>
      column === staged.column ? { ...column, name: 'lifecycle:transition' } : column,
    );
    const asRecorded = { ...recorded, starts: undefined, ends: times, lifecycle: null, eventAttributes };
    log.unpaired = () => assemble(asRecorded).log;
  }
  if (log.timing === 'starts') endAtNextStart(log);
  else if (log.timing === 'both') markUnfinished(log);
  else if (log.timing === 'none') {
    log.starts.fill(Number.NaN);
    log.ends.fill(0);
  }
  return { log, findings: { lifecycle: staged?.column, isNewestFirst: isReversed } };
}
