import { COLUMN_ROLES, type ColumnRole, type LogOptions } from '../../../../contract/automation/log-reading.ts';
import { DAY_MS, LIMITS } from '../../../../contract/platform/limits.ts';
import { tableSource } from '../../../content/formats/index.ts';
import { Table, type Texts, type Values, type Wanted, namesZone } from '../../../content/tables/index.ts';
import { changed, picked, releaseColumn } from '../attributes.ts';
import type { Attribute, TextColumn } from '../log.ts';
import { problems } from '../problems.ts';
import { type LogFile, bytesOf } from './file.ts';
import { caseAttributeIn, isZone } from './headings.ts';
import { type FileColumns, withoutPlaceholders } from './recorded.ts';
import { type Roles, knownHeadings, requireRoles } from './roles.ts';

const KINDS = {
  case: 'text',
  activity: 'text',
  time: 'datetime',
  clock: 'time',
  start: 'datetime',
  startClock: 'time',
  resource: 'text',
  lifecycle: 'text',
} as const;

export const openTable = async (file: LogFile) =>
  Table.open(await tableSource(file.name, () => bytesOf(file)), file.options, (headings) =>
    knownHeadings(headings, file.options),
  );

const attributeOf = (name: string, column: Texts | Values): Attribute =>
  column.kind === 'text'
    ? changed(column, { name })
    : { name, kind: column.kind === 'number' ? 'number' : 'time', values: column.values, unit: column.unit };

function firstRowsOf({ codes, texts }: TextColumn): Int32Array {
  const firsts = new Int32Array(texts.length);
  for (let row = codes.length - 1; row >= 0; row--) firsts[codes[row] as number] = row;
  return firsts;
}

/** The column by case, if no case has two values in it. With `mayLack`, some of a case's rows may have none. */
function byCase(column: Attribute, cases: TextColumn, firsts: Int32Array, mayLack: boolean): Attribute | undefined {
  const [cells, none] = column.kind === 'text' ? [column.codes, -1] : [column.values, Number.NaN];
  const rows = firsts.slice();
  for (let row = 0; row < cells.length; row++) {
    const number = cases.codes[row] as number;
    const known = cells[rows[number] as number];
    if (Object.is(cells[row], known) || (mayLack && Object.is(cells[row], none))) continue;
    if (!mayLack || !Object.is(known, none)) return undefined;
    rows[number] = row;
  }
  return picked(column, rows);
}

/** A column belongs to the cases if its heading says so or, where no heading does, if each case has one value in it. */
function sortedAttributes(all: Attribute[], cases: TextColumn) {
  const [caseAttributes, eventAttributes]: [Attribute[], Attribute[]] = [[], []];
  const [firsts, areMarked] = [firstRowsOf(cases), all.some(({ name }) => caseAttributeIn(name))];
  for (const column of all) {
    const name = caseAttributeIn(column.name);
    const own = name || !areMarked ? byCase(column, cases, firsts, name !== undefined) : undefined;
    if (own) caseAttributes.push(changed(own, { name: name ?? column.name }));
    if (own) releaseColumn(column);
    else eventAttributes.push(column);
  }
  return { caseAttributes, eventAttributes };
}

/** Dates alone would put a case's steps in another order, so a row must have both or neither. */
function joined(
  days: Float64Array,
  clocks: Float64Array,
  isShared: boolean,
  refuse: (row: number, hasDay: boolean) => Error,
) {
  return days.map((day, row) => {
    const [hasDay, hasClock] = [!Number.isNaN(day), !Number.isNaN(clocks[row])];
    if (hasDay ? !hasClock && !isShared : hasClock) throw refuse(row, hasDay);
    return day + (clocks[row] as number);
  });
}

export async function readTable(table: Table, roles: Roles, options: LogOptions): Promise<FileColumns> {
  requireRoles(roles, table.columns, options);
  const wanted = table.columns.map(({ name }, column): Wanted => {
    const role = COLUMN_ROLES.find((each) => roles[each] === name);
    return { column, kind: role && KINDS[role], isRequired: role === 'case' || role === 'activity' };
  });
  const names = table.columns.map(({ name }) => name);
  const isActivity = ({ column }: Wanted) => Number(names[column] === roles.activity);
  // The last required column should be one with few values.
  const ordered = wanted.toSorted((a, b) => isActivity(a) - isActivity(b));
  const { lines, columns } = await table.readColumns(ordered, LIMITS.logEvents + 1);
  if (lines.length > LIMITS.logEvents) throw problems.tooManyEvents({ count: LIMITS.logEvents });
  const all = columns.map((column, index) => attributeOf(names[ordered[index]?.column ?? 0] ?? '', column));

  const columnOf = (role: ColumnRole) => all.find(({ name }) => name === roles[role]);
  const emptyCell = (row: number, column = '') => problems.emptyCell({ line: String(lines[row]), column });
  const textsOf = (role: ColumnRole) => [columnOf(role)].find((column) => column?.kind === 'text');
  const valuesOf = (role: ColumnRole) =>
    [columnOf(role)].map((column) => (column?.kind === 'time' ? column.values : undefined))[0];
  const isOneDay = roles.time === roles.start;
  function timesOf(day: 'time' | 'start', clock: 'clock' | 'startClock') {
    const [days, clocks] = [valuesOf(day), valuesOf(clock)];
    const refuse = (row: number, hasDay: boolean) => emptyCell(row, roles[hasDay ? clock : day]);
    return days && clocks ? joined(days, clocks, isOneDay, refuse) : days;
  }
  const [starts, ends] = [timesOf('start', 'startClock'), timesOf('time', 'clock')];
  // With one date for both, a step that ends before it starts went past midnight.
  if (isOneDay && starts) ends?.forEach((end, row) => (ends[row] = end < (starts[row] as number) ? end + DAY_MS : end));

  const [named, activities] = [textsOf('case'), textsOf('activity')];
  if (!named || !activities) throw problems.oneColumnTwice();
  const cases = withoutPlaceholders(named);
  if (cases.codes.includes(-1)) throw emptyCell(cases.codes.indexOf(-1), cases.name);
  const isFilled = (column: Attribute) =>
    column.kind === 'text'
      ? column.codes.some((code) => code >= 0)
      : column.values.some((value) => !Number.isNaN(value));
  const others = all.filter((column) => !Object.values(roles).includes(column.name) && isFilled(column));
  const attributes = sortedAttributes(others, cases);
  // The times may be local to that column's zones, or all converted already.
  const zones = attributes.eventAttributes.find(({ name }) => isZone(name));
  const times = table.columns.filter(({ name }) => [roles.time, roles.clock, roles.start].includes(name));
  if (zones && times.length > 0 && !times.some(({ examples }) => examples.some(({ written }) => namesZone(written))))
    throw problems.zoneApart({ column: zones.name });
  return {
    lines,
    cases,
    activities,
    starts,
    ends,
    resource: textsOf('resource'),
    lifecycle: textsOf('lifecycle'),
    ...attributes,
  };
}
