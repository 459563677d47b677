import type { Span } from '../../../contract/automation/lead-time.ts';
import type { Reading } from '../../../contract/automation/log-reading.ts';

/** Each text is kept once. A row's code is its place in `texts`, or -1 where the row has none. */
export interface TextColumn {
  kind: 'text';
  name: string;
  codes: Int32Array;
  texts: string[];
  /** The element that held it in a file in XES, such as "boolean". */
  xesType?: string;
}

/** NaN where a row has none. A time is in milliseconds since 1970. */
export interface NumberColumn {
  kind: 'number' | 'time';
  name: string;
  values: Float64Array;
  unit?: string;
  xesType?: string;
}

export type Attribute = TextColumn | NumberColumn;

/**
 * Cases and what was done in them, as columns of numbers. The events of a case lie together, in the order in which
 * they began. A start and its completion are one event here.
 */
export interface Log {
  /**
   * Which times the source has. With `none`, every end is 0 and only the order counts. With `starts`, an event ends
   * when the next begins, and the last of a case takes no time.
   */
  timing: 'none' | 'ends' | 'starts' | 'both';

  caseNames: string[];
  /** What people see instead, where the names are ids. */
  caseTitles?: string[];
  /** The events of case `c` are those from `firsts[c]` up to, but without, `firsts[c + 1]`. No case is empty. */
  firsts: Int32Array;
  /** By case, how many events the source has, where a start and its completion are two. */
  recorded: Int32Array;
  /** By case, 1 if it is known not to have ended. */
  isOpen: Uint8Array;
  /** By case, where it began before its first event or ended after its last. */
  bounds: Map<number, [number, number]>;
  caseAttributes: Attribute[];

  activities: string[];
  /** By activity, where more is known of it than its id. */
  steps: Required<OwnCases>['steps'];

  activityOf: Int32Array;
  /** NaN where it is not known. */
  starts: Float64Array;
  /** Never NaN. An event that is `unfinished` has the last time at which it was seen. */
  ends: Float64Array;
  unfinished: Set<number>;
  /** The events that repeat their activity by design, as for each item of a list. They are no rework. */
  rounds?: Set<number>;
  /** Who did each event. */
  resource?: TextColumn;
  eventAttributes: Attribute[];
  /** By event, what each of its moments was. Only Madang's own work knows that. */
  spans: Map<number, Span[]>;
  /** By event, when it was suspended. */
  pauses: Map<number, Span[]>;

  /** If starts were paired with their ends: the same cases with every event as it was recorded. */
  unpaired?: () => Log;
  /** If it came from a file. */
  reading?: Reading;
}

export function beginOf({ starts, ends }: Pick<Log, 'starts' | 'ends'>, event: number): number {
  const start = starts[event] as number;
  const end = ends[event] as number;
  return start <= end ? start : end;
}

/** Undefined where the row has none. */
export function valueOf(column: Attribute, row: number): string | number | undefined {
  if (column.kind === 'text') return column.texts[column.codes[row] as number];
  return Number.isNaN(column.values[row]) ? undefined : column.values[row];
}

/** One time that an activity was done in a case. */
export interface Done {
  activity: string;
  end: number;
  /** When work on it began, if that is known. */
  start?: number;
  resource?: string;
  /** It is still under way or was interrupted, and `end` is when it was last seen. */
  isUnfinished?: boolean;
  isRound?: boolean;
  spans?: Span[];
}

/** Cases whose events are in hand. */
export interface OwnCases {
  name: string;
  cases: {
    id: string;
    title?: string;
    start?: number;
    end?: number;
    isOpen?: boolean;
    attributes?: Record<string, string | number>;
    done: Done[];
  }[];
  /** `beside` names the steps that run in parallel with one. */
  steps?: Record<string, { name: string; by: 'human' | 'agent'; dependsOn?: string[]; beside?: string[] }>;
}
