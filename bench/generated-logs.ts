import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { Random } from './history/random.ts';

/** By XES key. The keys of a case begin with "case:". */
type Event = Record<string, string | number | Date>;

const START = Date.UTC(2025, 0, 1);
const [MINUTE, HOUR] = [60_000, 3_600_000];

/** Each makes the events of one case. */
const CASES = {
  /** Short cases with a few attributes, whose steps are sometimes skipped or done again. */
  orders(number: number, random: Random): Event[] {
    const events: Event[] = [];
    for (let [step, time] = [0, START + number * 5 * MINUTE]; step < 10; step += random.pick([-1, 1, 1, 1, 1, 1, 2])) {
      time += random.int(0, 8 * 60) * MINUTE;
      events.push({
        'case:concept:name': `order-${number}`,
        'concept:name': `Step ${Math.abs(step)}${random.pick([...'aaaaaaaaaaaabbc'])}`,
        'time:timestamp': new Date(time),
        'org:resource': `Desk ${random.int(1, 40)}`,
      });
    }
    return events;
  },

  /** Long cases of many kinds, with names that need quoting, an id for each event and many attributes. */
  claims(number: number, random: Random): Event[] {
    const own = { 'case:Region': random.pick(['서울', 'Köln', 'Lyon']), 'case:Amount': random.int(100, 900_000) / 100 };
    let time = START + number * 20 * MINUTE;
    return Array.from({ length: random.int(1, 80) }, (_, place) => ({
      'case:concept:name': String(7_000_000 + number * 7),
      'concept:name': `${random.pick(['Check "A&B", part', '심사', 'Prüfung <neu>'])} ${(place >> 3) + random.int(0, 3)}`,
      'time:timestamp': new Date((time += random.int(1, 30 * HOUR))),
      'org:resource': `User_${random.int(1, 600)}`,
      EventID: `Claim_${number}_${place}`,
      Channel: random.pick(['Mail', 'Phone', 'Portal']),
      Cost: random.int(0, 5000),
      ...own,
    }));
  },
};
export type Shape = keyof typeof CASES;
export const SHAPES = Object.keys(CASES) as Shape[];

function* casesOf(shape: Shape, events: number): Generator<Event[]> {
  const random = new Random(1);
  for (let [number, left] = [0, events]; left > 0; number++) {
    const own = CASES[shape](number, random).slice(0, left);
    left -= own.length;
    yield own;
  }
}

const textOf = (value: Event[string]) => (value instanceof Date ? value.toJSON().replace('Z', '+00:00') : `${value}`);
const quoted = (text: string) => (/[",]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);

/** In the order of time, so that cases run into each other. */
function* asCsv(cases: Iterable<Event[]>): Generator<string> {
  const events = [...cases].flat().toSorted((a, b) => Number(a['time:timestamp']) - Number(b['time:timestamp']));
  yield `${Object.keys(events[0] ?? {}).join(',')}\n`;
  for (let from = 0; from < events.length; from += 1000)
    yield events
      .slice(from, from + 1000)
      .map((event) => `${Object.values(event).map(textOf).map(quoted).join(',')}\n`)
      .join('');
}

function element([key, value]: [string, Event[string]], indent: string): string {
  const type = value instanceof Date ? 'date' : typeof value === 'number' ? 'float' : 'string';
  const text = textOf(value).replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&quot;');
  return `${indent}<${type} key="${key.replace('case:', '')}" value="${text}"/>\n`;
}

function* asXes(cases: Iterable<Event[]>): Generator<string> {
  const attributes = (event: Event, isOfCase: boolean) =>
    Object.entries(event)
      .filter(([key]) => key.startsWith('case:') === isOfCase)
      .map((entry) => element(entry, isOfCase ? '\t\t' : '\t\t\t'))
      .join('');
  yield '<?xml version="1.0" encoding="UTF-8"?>\n<log xes.version="1.0" xmlns="http://www.xes-standard.org/">\n';
  for (const events of cases) {
    const inner = events.map((event) => `\t\t<event>\n${attributes(event, false)}\t\t</event>\n`);
    yield `\t<trace>\n${attributes(events[0] ?? {}, true)}${inner.join('')}\t</trace>\n`;
  }
  yield '</log>\n';
}

/** The same log each time, as CSV or XES by the name of the file. */
export const writeLog = (path: string, shape: Shape, events: number) =>
  pipeline((path.endsWith('.xes') ? asXes : asCsv)(casesOf(shape, events)), createWriteStream(path));
