import type { TableColumn, TableNote } from '../../../../contract/content/tables.ts';
import { type EncodedText, merged } from '../../../content/tables/index.ts';
import { picked, textColumn } from '../attributes.ts';
import { type TextColumn, valueOf } from '../log.ts';
import { problems } from '../problems.ts';
import type { LogFile } from './file.ts';
import { headingFor } from './headings.ts';
import type { FileColumns } from './recorded.ts';
import { type Roles, requireRoles, rolesOf } from './roles.ts';
import type { XesColumn } from './xes-column.ts';
import { XesElements } from './xes-elements.ts';
import { XmlScanner } from './xml-scanner.ts';
import { BrokenXml } from './xml-syntax.ts';

const [ACTIVITY, TRACE] = ['concept:name', 'case:concept:name'];
const EXAMPLES = 3;
const STANDARD_TIME = /^(\d{4}-\d\d-\d\d)T(\d\d:\d\d)/;

async function elementsOf(file: LogFile, text: EncodedText): Promise<XesElements> {
  const elements = new XesElements();
  const scanner = new XmlScanner(elements);
  try {
    for await (const bytes of text.pieces()) {
      scanner.write(bytes);
      elements.flush();
    }
    scanner.end();
  } catch (error) {
    if (!(error instanceof BrokenXml)) throw error;
    throw problems.brokenXml({ name: file.name, line: String(scanner.line), reason: error.message });
  }
  return elements;
}

function described(column: XesColumn): TableColumn {
  const { name, types, isDated } = column;
  const kind = isDated ? 'datetime' : types.every((type) => /^(int|float)$/.test(type)) ? 'number' : 'text';
  const examples = column.examples(EXAMPLES).map((text) => ({
    written: text.slice(0, 80),
    read: isDated ? STANDARD_TIME.exec(text)?.slice(1).join(' ') : undefined,
  }));
  return { name, heading: name, kind, isUsed: true, examples };
}

/** Each trace is a case, also one without a name of its own. */
function namesOf(named: TextColumn | undefined, traces: number): string[] {
  if (named?.texts.length === traces) return named.texts;
  const taken = new Set<string>();
  return Array.from({ length: traces }, (_, trace) => {
    const own = named?.texts[named.codes[trace] as number] ?? '';
    let name = own && !taken.has(own) ? own : `${own}#${trace}`;
    while (taken.has(name)) name += '#';
    taken.add(name);
    return name;
  });
}

/** A file in XES as a table: the keys of its events are columns, and those of its traces too, after "case:". */
export class XesTable {
  readonly columns: TableColumn[];
  readonly notes: TableNote[] = [];
  readonly #file: LogFile;
  readonly #elements: XesElements;
  readonly #ofEvents: XesColumn[];
  readonly #ofTraces: XesColumn[];
  readonly #traceOf: Int32Array;

  static async open(file: LogFile, text: EncodedText): Promise<XesTable> {
    return new XesTable(file, await elementsOf(file, text));
  }

  private constructor(file: LogFile, elements: XesElements) {
    const { events, traces, ofEvents, ofTraces, leftOut } = elements;
    if (events === 0) throw problems.noEvents({ name: file.name });
    this.#file = file;
    this.#elements = elements;
    this.#traceOf = elements.traceOf.take(events);
    this.#ofEvents = [...ofEvents].map(([key, collector]) => collector.finish(key, events));
    this.#ofTraces = [...ofTraces].map(([key, collector]) => collector.finish(`case:${key}`, traces));
    const all = [...this.#ofTraces, ...this.#ofEvents].map(described);
    const bare = (name: string, isUsed: boolean): TableColumn[] =>
      all.some((column) => column.name === name) ? [] : [{ name, heading: name, kind: 'text', isUsed, examples: [] }];
    this.columns = [
      ...(traces > 0 ? bare(TRACE, true) : []),
      ...all,
      ...[...leftOut].flatMap((key) => bare(key, false)),
    ];
  }

  /** These can be chosen as the activity. */
  get classifiers(): string[] {
    return [...this.#elements.classifiers.keys()].filter((name) => name && !this.#column(name));
  }

  /** Among the keys of the standard, only what is missing is looked for under other names. */
  roles(): Roles {
    const { options } = this.#file;
    const names = this.#ofEvents.map(({ name }) => name);
    const own = (key: string) => (names.includes(key) ? key : undefined);
    const found = rolesOf(this.#choices(), {
      ...options,
      case: options.case ?? (this.#elements.traces > 0 ? TRACE : headingFor('case', names)),
      activity: options.activity ?? own(ACTIVITY) ?? [...this.#elements.classifiers.keys()].find(Boolean),
      time: options.time === undefined ? own('time:timestamp') : options.time,
      start: options.start === undefined && own('time:timestamp') ? (own('start_timestamp') ?? null) : options.start,
    });
    return { ...found, clock: undefined, startClock: undefined };
  }

  read(roles: Roles): FileColumns {
    const { name, options } = this.#file;
    const inEvents = this.#choices().filter((column) => !this.#ofTraces.some((other) => other.name === column.name));
    requireRoles(roles, [...inEvents, ...this.#choices().filter((column) => column.name === roles.case)], options);
    const lines = this.#elements.lines.take(this.#elements.events);
    const [cases, activities] = [this.#cases(roles.case ?? ''), this.#activities(roles.activity ?? '')];
    for (const { codes, name: column } of [cases, activities])
      if (codes.includes(-1)) throw problems.emptyCell({ line: String(lines[codes.indexOf(-1)]), column });

    const traceOfCase = new Int32Array(cases.texts.length);
    for (let event = lines.length - 1; event >= 0; event--)
      traceOfCase[cases.codes[event] as number] = this.#traceOf[event] as number;
    const isFree = (column: XesColumn) => !Object.values(roles).includes(column.name);
    return {
      lines,
      cases,
      activities,
      starts: this.#column(roles.start)?.asTimes(name, options, lines),
      ends: this.#column(roles.time)?.asTimes(name, options, lines),
      resource: this.#column(roles.resource)?.asNames(),
      lifecycle: this.#column(roles.lifecycle)?.asNames(),
      eventAttributes: this.#ofEvents.filter(isFree).map((column) => column.asAttribute(options)),
      caseAttributes: (traceOfCase.includes(-1) ? [] : this.#ofTraces.filter(isFree)).map((column) =>
        picked({ ...column.asAttribute(options), name: column.name.slice('case:'.length) }, traceOfCase),
      ),
    };
  }

  #choices(): TableColumn[] {
    const classifiers = this.classifiers.map(
      (name) => ({ name, heading: name, kind: 'text', isUsed: true, examples: [] }) satisfies TableColumn,
    );
    return [...this.columns.filter(({ isUsed }) => isUsed), ...classifiers];
  }

  #column(name: string | undefined): XesColumn | undefined {
    return this.#ofEvents.find((column) => column.name === name);
  }

  #cases(name: string): TextColumn {
    const { traces, traceLines } = this.#elements;
    const named = this.#ofTraces.find((column) => column.name === name)?.asNames();
    const isByTrace = name === TRACE && traces > 0;
    if (!isByTrace && !named) return this.#column(name)?.asNames() ?? textColumn(name, [undefined]);
    const { codes: ofTrace, texts } = isByTrace || !named ? { codes: undefined, texts: namesOf(named, traces) } : named;
    const codes = ofTrace ? this.#traceOf.map((trace) => ofTrace[trace] ?? -1) : this.#traceOf;
    const isUsed = new Uint8Array(texts.length);
    for (let event = 0; event < codes.length; event++) isUsed[codes[event] as number] = 1;
    if (!isUsed.includes(0)) return { kind: 'text', name, codes, texts };

    const [empty, lines] = [[...texts.keys()].filter((code) => !isUsed[code]), traceLines.take(traces)];
    const examples = empty
      .slice(0, 10)
      .map((code) => ({ line: ofTrace ? undefined : lines[code], text: texts[code] ?? '' }));
    this.notes.push({ what: 'noEvents', count: empty.length, examples });
    const used = texts.map((text, code) => (isUsed[code] ? text : ''));
    return { ...merged({ kind: 'text', codes, texts: used }, (text) => text), name };
  }

  #activities(name: string): TextColumn {
    const { classifiers, defaults, events } = this.#elements;
    const listed = this.#column(name) ? name : (classifiers.get(name) ?? name);
    // Keys are listed with spaces between them. One that has a space itself should be in quotes.
    const keys = this.#column(listed)
      ? [listed]
      : (listed.match(/'[^']*'|\S+/g) ?? []).map((key) => key.replaceAll("'", ''));
    const columns = keys.map((key) => this.#column(key)?.asNames());
    if (columns.length === 1 && columns[0]?.codes.includes(-1) === false) return columns[0];
    const names = Array.from({ length: events }, (_, event) => {
      const parts = columns.map(
        (column, place) => (column && valueOf(column, event)) ?? defaults.get(keys[place] ?? ''),
      );
      return parts.some((part) => part === undefined || part === '') ? undefined : parts.join('+');
    });
    return textColumn(
      name,
      names.map((text) => text || undefined),
    );
  }
}
