import { COLUMN_ROLES, type ColumnRole, type LogOptions } from '../../../../contract/automation/log-reading.ts';
import type { TableColumn } from '../../../../contract/content/tables.ts';
import { problems } from '../problems.ts';
import { headingFor, isDuration, plain, sideOf, suggestionFor, timeHeadings } from './headings.ts';

/** The name of the column that has each role. */
export type Roles = Partial<Record<ColumnRole, string>>;

type Given = Partial<Record<ColumnRole, string | null>>;
type Column = Pick<TableColumn, 'name' | 'kind' | 'examples'>;

const CLOCK_OF = { time: 'clock', start: 'startClock' } as const;

const allLike = ({ examples }: Column, pattern: RegExp) =>
  examples.length > 0 && examples.every(({ written }) => pattern.test(written));
/** Also as 0930, 093000, 9.30 or a part of a day, if its heading says so. */
const isClock = (column: Column) =>
  column.kind === 'time' ||
  (sideOf(column.name) !== undefined &&
    allLike(column, /^(([01]\d|2[0-3])([0-5]\d){1,2}|\d\d?([:.]\d\d){1,2}( ?[ap]m)?|0(\.\d{3,})?)$/i));
const isDay = (column: Column) =>
  column.kind === 'date' || allLike(column, /^((19|20)\d{6}|[3-6]\d{4}|[\d./-]{8,10}|.*[ T]0?0:00(:00(\.0+)?)?Z?)$/);
const isDated = ({ kind }: Column) => kind === 'date' || kind === 'datetime';
/** A column with a mistyped date is still meant as one. One with lengths of time, such as 45, is not. */
const looksTimed = (column: Column) =>
  isDated(column) || isClock(column) || column.examples.some(({ written }) => /\d{5}|\d\D+\d+\D+\d/.test(written));

/** What the user chose, by the columns' own names. A choice of none is null, and one that is not there is left out. */
function givenRoles(names: string[], options: LogOptions): Given {
  const nameOf = (given: string) =>
    names.includes(given) ? given : names.find((name) => plain(name) === plain(given) && plain(name) !== '');
  return Object.fromEntries(
    COLUMN_ROLES.flatMap((role) => {
      const given = options[role];
      const name = given ? nameOf(given) : given === undefined ? undefined : null;
      return name === undefined ? [] : [[role, name]];
    }),
  );
}

/** The columns whose headings name a time, the likeliest first. */
function timedIn(columns: Column[]): Column[] {
  const headed = timeHeadings(columns.map(({ name }) => name)).flatMap((name) =>
    columns.filter((column) => column.name === name),
  );
  return [...headed.filter(looksTimed), ...headed.filter(({ examples }) => examples.length === 0)];
}

const onSide = (timed: Column[], side: string) => timed.filter(({ name }) => sideOf(name) === side);

/** One column each for the start and the end, which may hold only the date or only the time of day. */
function startAndEnd(columns: Column[], timed: Column[], given: Given): [start?: Column, end?: Column] {
  const named = (name?: string | null) => columns.find((column) => column.name === name);
  const chosen = (role: 'time' | 'start', ...found: (Column | undefined | false)[]) =>
    given[role] === undefined ? found.find(Boolean) || undefined : named(given[role]);
  const [[begin], [end], [either]] = [onSide(timed, 'start'), onSide(timed, 'end'), onSide(timed, 'either')];

  // What Madang and pm4py export counts even where it is empty.
  const exported = named('start_timestamp');
  // Beside a full time, "Start date" and "End date" are those of the case.
  const isExact = either?.kind === 'datetime' && !isDay(either) && onSide(timed, 'end').every(isDay);
  const time = chosen(
    'time',
    named('time:timestamp'),
    exported && named('timestamp'),
    isExact && either,
    begin && end,
    either,
    end,
  );
  const side = time && sideOf(time.name);
  const start = chosen('start', exported, !(time && end && side === 'either' && !isDay(time)) && begin);
  if (!time) return [start];
  if ((time === start && !given.clock) || (side === 'start' && given.start === undefined)) return [time];
  // "Date, Start time" holds only starts.
  const isDayOfStart = start && isClock(start) && isDay(time) && !end && !onSide(timed, 'either').some(isClock);
  return isDayOfStart && !given.clock ? [start] : [start, time];
}

function timeRoles(columns: Column[], given: Given): Roles {
  const [timed, roles] = [timedIn(columns), {} as Roles];
  const [start, time] = startAndEnd(columns, timed, given);
  const nameless = (other?: Column) => (other && !sideOf(other.name) && !isDuration(other.name) ? [other] : []);
  for (const [role, column] of [
    ['start', start],
    ['time', time],
  ] as const) {
    if (!column) continue;
    const own = (role === 'time' ? ['end', 'either'] : ['start']).flatMap((side) => onSide(timed, side));
    const [before = [], after = []] = [-1, 1].map((step) => nameless(columns[columns.indexOf(column) + step]));
    const days = [...own, ...onSide(timed, 'either'), ...before, ...timed, ...columns.filter(isDated)];
    const day = isClock(column) ? (days.find((other) => isDay(other) && !isClock(other)) ?? column) : column;
    const spare = role === 'start' && !time ? onSide(timed, 'either') : [];
    const clocks = [...own, ...spare, ...after].filter((other) => other.name !== roles.startClock && other !== time);
    const found = day === column ? (isDay(column) ? clocks.find(isClock) : undefined) : column;
    const clock = given[CLOCK_OF[role]];
    roles[role] = day.name;
    roles[CLOCK_OF[role]] = clock === undefined ? found?.name : (clock ?? undefined);
  }
  return roles;
}

export function rolesOf(columns: Column[], options: LogOptions): Roles {
  const names = columns.map(({ name }) => name);
  const [given, roles] = [givenRoles(names, options), {} as Roles];
  const free = names.filter((name) => !Object.values(given).includes(name));
  for (const role of ['case', 'activity', 'resource', 'lifecycle'] as const)
    roles[role] = given[role] === undefined ? headingFor(role, free) : (given[role] ?? undefined);
  const rest = columns.filter(({ name }) => !Object.values(roles).includes(name));
  return { ...roles, ...timeRoles(rest, given) };
}

/** Where a form has to ask, what it offers first. */
export function withSuggestions(roles: Roles, columns: Column[], options: LogOptions): Roles {
  const free = columns.filter(({ name }) => !Object.values(roles).includes(name));
  const names = free.map(({ name }) => name);
  const isTimed = roles.time ?? roles.start ?? options.time === null;
  return {
    ...roles,
    case: roles.case ?? suggestionFor('case', names),
    activity: roles.activity ?? suggestionFor('activity', names),
    time: isTimed ? roles.time : free.find(isDated)?.name,
  };
}

/** A log without times is fine, unless one of its columns may well hold them. */
export function requireRoles(roles: Roles, columns: Column[], options: LogOptions): void {
  const names = columns.map(({ name }) => name);
  const given = givenRoles(names, options);
  const mayBeTimed = options.time === undefined && columns.some((column) => isDated(column) || sideOf(column.name));
  const missing = COLUMN_ROLES.filter(
    (role) =>
      (options[role] && !given[role]) ||
      ((role === 'case' || role === 'activity') && !roles[role]) ||
      (role === 'time' && !roles.time && !roles.start && mayBeTimed),
  );
  if (missing.length > 0)
    throw problems.chooseColumns({
      flags: missing.map((role) => `--${role.replace('Clock', '-clock')}`).join(', '),
      names: names.join(', ').slice(0, 500),
    });
}

/** How many of the columns that every log has are among these headings. */
export function knownHeadings(headings: string[], options: LogOptions): number {
  const given = givenRoles(headings, options);
  const found = [
    given.case ?? headingFor('case', headings),
    given.activity ?? headingFor('activity', headings),
    given.time ?? given.start ?? headings.find(sideOf),
  ];
  return found.filter(Boolean).length;
}
