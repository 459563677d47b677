import { LIMITS } from '../../../../contract/platform/limits.ts';
import { GrowingCodes } from '../../../content/tables/index.ts';
import { problems } from '../problems.ts';
import { XesCollector } from './xes-column.ts';
import type { Bytes, XmlListener } from './xml-scanner.ts';
import { BrokenXml } from './xml-syntax.ts';

const VALUE_TYPES = new Set(['string', 'date', 'int', 'float', 'boolean', 'id']);
const MOST_LEFT_OUT = 100;

interface Tag {
  /** Without a prefix. */
  name: string;
  role: 'trace' | 'event' | 'date' | 'value' | 'other';
  key: string | undefined;
  attributes: Map<string, string>;
  /** Where its value goes in an event and in a trace, once it has stood there. Null if it is left out. */
  inEvent: XesCollector | null | undefined;
  inTrace: XesCollector | null | undefined;
}

/** Collects the traces and events of a file in XES (IEEE 1849) as its tags come. */
export class XesElements implements XmlListener<Tag> {
  events = 0;
  traces = 0;
  readonly ofEvents = new Map<string, XesCollector>();
  readonly ofTraces = new Map<string, XesCollector>();
  /** By event. One that stands in no trace has -1. */
  readonly traceOf = new GrowingCodes();
  readonly lines = new GrowingCodes();
  readonly traceLines = new GrowingCodes();
  /** The keys whose values together tell an event's activity, by the classifier's name. */
  readonly classifiers = new Map<string, string>();
  /** What the log declares for an event that lacks a key. */
  readonly defaults = new Map<string, string>();
  /** The keys of lists, and of what is nested in other attributes. */
  readonly leftOut = new Set<string>();
  /** The depth of the open event, or -1. */
  #eventDepth = -1;
  #isInTrace = false;
  #isInDefaults = false;

  meaningOf(qualified: string, attributes: Map<string, string>): Tag {
    const name = qualified.slice(qualified.indexOf(':') + 1);
    const key = attributes.get('key');
    const isValue = key !== undefined && VALUE_TYPES.has(name);
    const role =
      name === 'trace' ? 'trace' : name === 'event' ? 'event' : !isValue ? 'other' : name === 'date' ? 'date' : 'value';
    return { name, role, key, attributes, inEvent: undefined, inTrace: undefined };
  }

  open(tag: Tag, depth: number, line: number, source: Bytes, from: number, to: number): void {
    const { role } = tag;
    const isOfEvent = depth === this.#eventDepth + 1 && depth > 0;
    if ((role === 'value' || role === 'date') && (isOfEvent || (depth === 2 && this.#isInTrace))) {
      const collector = (isOfEvent ? tag.inEvent : tag.inTrace) ?? this.#collectorOf(tag, isOfEvent);
      const row = (isOfEvent ? this.events : this.traces) - 1;
      if (role === 'date') collector?.takeDate(row, source, from, to);
      else collector?.take(row, source, from, to);
    } else if (role === 'event' && this.#eventDepth < 0 && depth === (this.#isInTrace ? 2 : 1)) {
      if (this.events === LIMITS.logEvents) throw problems.tooManyEvents({ count: LIMITS.logEvents });
      this.#eventDepth = depth;
      this.lines.set(this.events, line);
      this.traceOf.set(this.events++, this.#isInTrace ? this.traces - 1 : -1);
    } else if (role === 'trace' && depth === 1) {
      if (this.traces === LIMITS.logEvents) throw problems.tooManyEvents({ count: LIMITS.logEvents });
      this.#isInTrace = true;
      this.traceLines.set(this.traces++, line);
    } else this.#openOther(tag, depth, source.bytes.subarray(from, to));
  }

  close(depth: number): void {
    if (depth === this.#eventDepth) this.#eventDepth = -1;
    else if (depth === 1) this.#isInTrace = this.#isInDefaults = false;
  }

  /** Before the bytes that were given are used again. */
  flush(): void {
    for (const { column } of [...this.ofEvents.values(), ...this.ofTraces.values()]) column.flush();
  }

  #openOther({ name, role, key, attributes }: Tag, depth: number, value: Buffer): void {
    const isOfEvents = (attributes.get('scope') ?? 'event') === 'event';
    if (depth === 0 && name !== 'log') throw new BrokenXml(`XES begins with <log>, and this file with <${name}>`);
    if (role === 'trace' || role === 'event') throw new BrokenXml(`<${name}> is in the wrong place`);
    if (this.#isInTrace || this.#eventDepth >= 0) this.#leaveOut(key);
    else if (depth === 1 && name === 'global') this.#isInDefaults = isOfEvents;
    else if (depth === 2 && this.#isInDefaults && key) this.defaults.set(key, value.toString());
    else if (depth === 1 && name === 'classifier' && isOfEvents)
      this.classifiers.set(attributes.get('name') ?? '', attributes.get('keys') ?? '');
  }

  #leaveOut(key: string | undefined): void {
    if (key !== undefined && this.leftOut.size < MOST_LEFT_OUT) this.leftOut.add(key);
  }

  #collectorOf(tag: Tag, isOfEvent: boolean): XesCollector | null {
    const [all, key] = [isOfEvent ? this.ofEvents : this.ofTraces, tag.key ?? ''];
    if (!all.has(key) && all.size < LIMITS.logKeys) all.set(key, new XesCollector());
    const collector = all.get(key) ?? null;
    if (collector) collector.types.add(tag.name);
    else this.#leaveOut(key);
    return (tag[isOfEvent ? 'inEvent' : 'inTrace'] = collector);
  }
}
