import type { ReadColumn } from '../../../../contract/automation/log-reading.ts';
import { COLUMN_ROLES, type Reading } from '../../../../contract/automation/log-reading.ts';
import { merged, release } from '../../../content/tables/index.ts';
import { hasAny } from '../attributes.ts';
import type { Attribute, Log, TextColumn } from '../log.ts';
import { problems } from '../problems.ts';
import { type Recorded, assemble } from './assemble.ts';
import type { LogFile } from './file.ts';
import { caseAttributeIn } from './headings.ts';
import { arrivalsIn, endsByDuration } from './implied-times.ts';
import type { Roles } from './roles.ts';

/** What the reader of a format makes of a file, before anything is checked. */
export interface FileColumns extends Recorded {
  /** Where each event stands in the file. */
  lines: Int32Array;
}

/** What programs write for nothing. "NA" and "None" may be names. */
const PLACEHOLDER = /^(-+|#?n\/a|\(?null\)?|\\N)$/i;

export const withoutPlaceholders = (column: TextColumn): TextColumn =>
  column.texts.some((text) => PLACEHOLDER.test(text))
    ? { ...column, ...merged(column, (text) => (PLACEHOLDER.test(text) ? '' : text)) }
    : column;

/** The same for what only looks different as it was typed: full-width letters, capitals, spaces and a full stop. */
const folded = (name: string) =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/(?<=\p{L})[.。]$/u, '');

function mergedNames(column: TextColumn): TextColumn {
  const texts = column.texts.map((text) => text.normalize());
  return { ...column, ...merged({ ...column, texts }, folded) };
}

function checkTimes({ lines, starts, ends }: FileColumns, roles: Roles): void {
  for (let row = 0; row < lines.length; row++) {
    const start = starts ? (starts[row] as number) : Number.NaN;
    const end = ends ? (ends[row] as number) : Number.NaN;
    if (start > end) throw problems.backwards({ line: String(lines[row]) });
    if (Number.isNaN(start) && Number.isNaN(end))
      throw problems.emptyCell({ line: String(lines[row]), column: (ends ? roles.time : roles.start) ?? '' });
  }
}

/** As a row that was exported twice does. */
function repeatsIn({ timing, firsts, activityOf, starts, ends, resource }: Log): number {
  if (timing === 'none') return 0;
  let repeats = 0;
  for (let event = 1, next = 1; event < ends.length; event++) {
    if (event === firsts[next]) next++;
    else if (activityOf[event] === activityOf[event - 1] && resource?.codes[event] === resource?.codes[event - 1])
      repeats += Number(timing === 'starts' ? starts[event] === starts[event - 1] : ends[event] === ends[event - 1]);
  }
  return repeats;
}

function periodOf({ timing, starts, ends }: Log): Reading['period'] {
  let [first, last] = [Infinity, -Infinity];
  for (let event = 0; event < ends.length; event++) {
    const end = ends[event] as number;
    if ((starts[event] as number) < first) first = starts[event] as number;
    if (end < first) first = end;
    if (end > last) last = end;
  }
  return timing === 'none' ? undefined : [first, last];
}

/** A date that serves both the start and the end is listed twice. */
function usesOf(name: string, roles: Roles, { caseAttributes, eventAttributes }: Log): ReadColumn[] {
  const own = COLUMN_ROLES.filter((role) => roles[role] === name);
  if (own.length > 0) return own.map((use) => ({ name, use }));
  const ofEvent = eventAttributes.find((column) => column.name === name);
  const isOfCase = (column: Attribute) => column.name === (caseAttributeIn(name) ?? name);
  const { kind } = ofEvent ?? caseAttributes.find(isOfCase) ?? {};
  return [{ name, use: ofEvent ? 'eventAttribute' : kind ? 'caseAttribute' : 'leftOut', kind }];
}

/** `names` are those of all the file's columns. */
export function logOfColumns(
  file: LogFile,
  read: FileColumns,
  roles: Roles,
  names: string[],
  notes: Reading['notes'],
): Log {
  if (read.lines.length === 0) throw problems.noEvents({ name: file.name });
  const arrivals = file.options.start === undefined ? arrivalsIn(read) : undefined;
  if (arrivals) {
    const eventAttributes = read.eventAttributes.filter((column) => column !== arrivals);
    const withStarts = { ...read, starts: arrivals.values, eventAttributes };
    return logOfColumns(file, withStarts, { ...roles, start: arrivals.name }, names, notes);
  }
  const lasting = file.options.time === undefined ? endsByDuration(read) : undefined;
  const [starts, ends] = [read.starts, lasting?.ends ?? read.ends].map((times) => (hasAny(times) ? times : undefined));
  if (starts ?? ends) checkTimes({ ...read, starts, ends }, roles);
  const { log, findings } = assemble(
    {
      ...read,
      starts,
      ends,
      activities: mergedNames(read.activities),
      resource: read.resource?.texts.length ? mergedNames(withoutPlaceholders(read.resource)) : undefined,
      lifecycle: file.options.lifecycle === null ? null : read.lifecycle,
    },
    true,
  );
  const spent = [read.lines, read.cases.codes, read.activities.codes, read.resource?.codes, read.starts, read.ends];
  if (!log.unpaired) for (const numbers of spent) if (numbers) release(numbers);
  const found = { ...roles, lifecycle: findings.lifecycle?.name };
  const columns = names.flatMap((name): ReadColumn[] =>
    name === lasting?.column.name ? [{ name, use: 'duration' }] : usesOf(name, found, log),
  );
  return {
    ...log,
    reading: { columns, isNewestFirst: findings.isNewestFirst, period: periodOf(log), repeats: repeatsIn(log), notes },
  };
}
