import { CSV_START, csvLine } from '../../content/tables/index.ts';
import { type Attribute, type Log, type TextColumn, valueOf } from './log.ts';
import { headingFor } from './reading/headings.ts';

const EXTENSIONS = { Concept: 'concept', Time: 'time', Organizational: 'org', Lifecycle: 'lifecycle' };
const KEYS = { activity: 'concept:name', start: 'start_timestamp', end: 'time:timestamp', resource: 'org:resource' };
/** So many letters are written at once. */
const PIECE = 65_536;

const escaped = (text: string) =>
  text
    .replace(/[&<>"\t\r\n]/g, (char) => `&#${char.charCodeAt(0)};`)
    .replace(/(?![\x7f-\x9f])[\p{Cc}\ufffe\uffff]/gu, '');

/** With microseconds, if it has any. */
function iso(time: number): string {
  const whole = Math.floor(time + 0.0005);
  const micro = Math.round((time - whole) * 1000);
  return new Date(whole).toJSON().replace('Z', micro > 0 ? `${String(micro).padStart(3, '0')}Z` : 'Z');
}

/** An attribute gives way to the columns that Madang writes itself. */
function renamed(attributes: Attribute[], reserved: string[]): Attribute[] {
  const taken = new Set([...reserved, ...attributes.map(({ name }) => name)]);
  return attributes.map((column) => {
    let [name, count] = [column.name, 1];
    if (reserved.includes(name)) while (taken.has(name)) name = `${column.name} (${++count})`;
    return { ...column, name };
  });
}

/** Only the times that the source had, under the keys of XES. */
function columnsOf(log: Log) {
  const texts = log.activities.map((id) => (Object.hasOwn(log.steps, id) && log.steps[id]?.name) || id);
  const hasEnds = log.timing === 'ends' || log.timing === 'both';
  const ends = log.ends.map((end, event) => (hasEnds && !log.unfinished.has(event) ? end : Number.NaN));
  const activity: TextColumn = { kind: 'text', name: KEYS.activity, codes: log.activityOf, texts };
  const own: Attribute[] = [
    activity,
    { kind: 'time', name: KEYS.start, values: log.starts },
    { kind: 'time', name: KEYS.end, values: ends },
    ...(log.resource ? [{ ...log.resource, name: KEYS.resource }] : []),
  ];
  const others = renamed(log.eventAttributes, [...Object.values(KEYS), 'case:concept:name']);
  return { own, others, ofCases: renamed(log.caseAttributes, [KEYS.activity]) };
}

function* inPieces(texts: Iterable<string>): Generator<string> {
  let piece = '';
  for (const text of texts)
    if ((piece += text).length > PIECE) {
      yield piece;
      piece = '';
    }
  yield piece;
}

function cellOf(column: Attribute, row: number) {
  const value = valueOf(column, row);
  if (typeof value !== 'number' || column.kind === 'text') return value;
  return column.kind === 'time' ? iso(value) : column.unit ? `${value} ${column.unit}` : value;
}

function* csvLines(log: Log, cases: Int32Array): Generator<string> {
  const { own, others, ofCases } = columnsOf(log);
  const names = others.map(({ name }) => name);
  // The short headings would lose against an attribute such as "Case ID".
  const hasRival =
    headingFor('case', names) ??
    headingFor('activity', names) ??
    names.find((name) => /^(timestamp|resource)$/i.test(name));
  const headings = hasRival
    ? ['case:concept:name', ...own.map(({ name }) => name)]
    : ['case', 'activity', KEYS.start, 'timestamp', 'resource'].slice(0, own.length + 1);
  yield CSV_START + csvLine([...headings, ...names, ...ofCases.map(({ name }) => `case:${name}`)]);
  const ofEvents = [...own, ...others];
  for (const number of cases) {
    const shared = ofCases.map((column) => cellOf(column, number));
    for (let event = log.firsts[number] as number; event < (log.firsts[number + 1] as number); event++)
      yield csvLine([log.caseNames[number], ...ofEvents.map((column) => cellOf(column, event)), ...shared]);
  }
}

/** Writes a row's value as an element, or nothing if it has none. */
function elementWriter(column: Attribute): (row: number) => string {
  const isWhole = column.kind === 'number' && column.values.every((value) => Number.isSafeInteger(value || 0));
  const type = column.xesType ?? { text: 'string', time: 'date', number: isWhole ? 'int' : 'float' }[column.kind];
  const start = `<${type} key="${escaped(column.name)}" value="`;
  return (row) => {
    const value = valueOf(column, row);
    if (value === undefined) return '';
    return `${start}${typeof value === 'string' ? escaped(value) : column.kind === 'time' ? iso(value) : value}"/>`;
  };
}

function* xesLines(log: Log, cases: Int32Array): Generator<string> {
  const { own, others, ofCases } = columnsOf(log);
  const [ofEvent, ofCase] = [[...own, ...others].map(elementWriter), ofCases.map(elementWriter)];
  yield '<?xml version="1.0" encoding="UTF-8"?>\n<log xes.version="1.0" xmlns="http://www.xes-standard.org/">\n';
  for (const [name, prefix] of Object.entries(EXTENSIONS))
    yield `<extension name="${name}" prefix="${prefix}" uri="http://www.xes-standard.org/${prefix}.xesext"/>\n`;
  for (const number of cases) {
    const name = `<string key="concept:name" value="${escaped(log.caseNames[number] ?? '')}"/>`;
    yield `<trace>${name}${ofCase.map((write) => write(number)).join('')}\n`;
    for (let event = log.firsts[number] as number; event < (log.firsts[number + 1] as number); event++)
      yield `<event>${ofEvent.map((write) => write(event)).join('')}</event>\n`;
    yield '</trace>\n';
  }
  yield '</log>\n';
}

export const asCsv = (log: Log, cases: Int32Array) => inPieces(csvLines(log.unpaired?.() ?? log, cases));
export const asXes = (log: Log, cases: Int32Array) => inPieces(xesLines(log.unpaired?.() ?? log, cases));
