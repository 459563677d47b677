import { INSTANCE_WORDS } from '../../../../contract/automation/instance-words.ts';
import type { FieldColumn, InstanceRow } from '../../../../contract/automation/instances.ts';
import type { CellInput } from '../../../../contract/content/document-ops.ts';
import { type FormValue, valueOf, valueText } from '../../../../contract/platform/forms.ts';
import { say } from '../../../../contract/platform/languages.ts';
import { type Reader, stateText } from './selection.ts';

const HEADINGS = ['started', 'state', 'startedBy', 'step', 'waitsFor', 'due', 'ended'] as const;

/** Numbers, dates and times stay what they are, so that a spreadsheet can compute with them. All else is text. */
export function cellsOf(
  { columns, rows }: { columns: FieldColumn[]; rows: InstanceRow[] },
  { language, nameOf }: Reader,
  timeZone: string,
): CellInput[][] {
  // Swedish writes a time in the order of ISO 8601.
  const clock = new Intl.DateTimeFormat('sv-SE', { timeZone, dateStyle: 'short', timeStyle: 'medium' });
  const timeCell = (time?: number) => (time === undefined ? null : { date: clock.format(time).replace(' ', 'T') });
  function valueCell(value: FormValue | undefined, { type }: FieldColumn): CellInput {
    if (value === undefined || typeof value === 'number') return value ?? null;
    const isDate = type === 'date' && valueOf({ name: '', type, isOptional: false }, value) === value;
    return isDate ? { date: String(value) } : valueText(value, language, { type });
  }
  const hidden = say(INSTANCE_WORDS.hidden, language);
  return [
    [...HEADINGS.map((heading) => say(INSTANCE_WORDS[heading], language)), ...columns.map(({ label }) => label)],
    ...rows.map((row) => [
      timeCell(row.createdAt),
      stateText(row, language),
      nameOf(row.startedBy),
      row.steps.join(', '),
      row.waitsFor.map(nameOf).join(', '),
      timeCell(row.dueAt),
      timeCell(row.endedAt),
      ...columns.map((column) => (row.isVisible ? valueCell(row.values[column.key], column) : hidden)),
    ]),
  ];
}
