import { columnOf, textColumn } from '../attributes.ts';
import type { Done, Log, OwnCases } from '../log.ts';

const beginOf = ({ start = Infinity, end }: Done) => Math.min(start, end);

export function logOfCases({ name: source, cases: all, steps = {} }: OwnCases): Log {
  const cases = all.filter(({ done }) => done.length > 0);
  const events = cases.flatMap(({ done }) => done.toSorted((a, b) => beginOf(a) - beginOf(b)));
  const textsOf = (key: 'activity' | 'resource') =>
    textColumn(
      key,
      events.map((event) => event[key]),
    );
  const [activities, resource] = [textsOf('activity'), textsOf('resource')];
  const attributeNames = new Set(cases.flatMap(({ attributes = {} }) => Object.keys(attributes)));
  let count = 0;
  return {
    timing: events.some(({ start }) => start !== undefined) ? 'both' : 'ends',
    caseNames: cases.map(({ id }) => id),
    caseTitles: cases.map(({ title }, place) => title || `${source} #${place + 1}`),
    firsts: Int32Array.from([0, ...cases.map(({ done }) => (count += done.length))]),
    recorded: Int32Array.from(cases, ({ done }) => done.length),
    isOpen: Uint8Array.from(cases, ({ isOpen = false }) => Number(isOpen)),
    bounds: new Map(
      cases.flatMap(({ start, end }, number) =>
        start === undefined || end === undefined ? [] : [[number, [start, end]]],
      ),
    ),
    caseAttributes: [...attributeNames].map((name) =>
      columnOf(
        name,
        cases.map(({ attributes }) => attributes?.[name]),
      ),
    ),
    activities: activities.texts,
    steps,
    activityOf: activities.codes,
    starts: Float64Array.from(events, ({ start = Number.NaN }) => start),
    ends: Float64Array.from(events, ({ end }) => end),
    unfinished: new Set(events.flatMap(({ isUnfinished }, event) => (isUnfinished ? event : []))),
    rounds: new Set(events.flatMap(({ isRound }, event) => (isRound ? event : []))),
    resource: resource.texts.length > 0 ? resource : undefined,
    eventAttributes: [],
    spans: new Map(events.flatMap(({ spans }, event) => (spans ? [[event, spans]] : []))),
    pauses: new Map(),
  };
}
