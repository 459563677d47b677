import { INSTANCE_WORDS } from '../../../../contract/automation/instance-words.ts';
import type { InstanceRow, InstanceSelection } from '../../../../contract/automation/instances.ts';
import { type FormValue, filesIn, valueText } from '../../../../contract/platform/forms.ts';
import { type Language, say } from '../../../../contract/platform/languages.ts';
import { comparable } from '../../../../contract/platform/search-text.ts';

/** How the person who asks reads a row. */
export interface Reader {
  language: Language;
  nameOf(person: string | undefined): string;
}

export const stateText = ({ state }: InstanceRow, language: Language) => say(INSTANCE_WORDS[state], language);

const valueAt = ({ values }: InstanceRow, key: string) => (Object.hasOwn(values, key) ? values[key] : undefined);

/** A number or a date is found both as it is shown and as it is typed. */
const spellingsOf = (value: FormValue | undefined, language: Language) =>
  value === undefined || typeof value === 'boolean' || filesIn(value).length > 0
    ? [valueText(value, language)]
    : [valueText(value, language), String(value)];

/** Negative if the value is below the bound, and NaN if they are not of one kind. */
function compareWith(bound: string, value: FormValue | undefined): number {
  if (typeof value === 'number') return value - Number(bound);
  const isDate = typeof value === 'string' && [value, bound].every((text) => /^\d{4}-\d\d-\d\d$/.test(text));
  return isDate ? Date.parse(value) - Date.parse(bound) : NaN;
}

/** Whether choosing and ordering take more than the stored rows of the runs can tell. */
export const needsRows = ({ state, startedBy, waitsFor, q, field, sort }: InstanceSelection) =>
  state === 'overdue' ||
  state === 'complete' ||
  state === 'rejected' ||
  state === 'stopped' ||
  sort !== 'started' ||
  Boolean(startedBy || waitsFor || q?.trim() || field);

/** It sees only what the row shows, so a filter tells nobody of a value that is hidden from them. */
export function matches(row: InstanceRow, wanted: InstanceSelection, { language, nameOf }: Reader): boolean {
  const { state, startedBy, waitsFor, q = '', field, min, max } = wanted;
  // One that is overdue still counts as running.
  if (state && state !== 'running' && row.state !== state) return false;
  if ((startedBy && row.startedBy !== startedBy) || (waitsFor && !row.waitsFor.includes(waitsFor))) return false;
  if (field && min && !(compareWith(min, valueAt(row, field)) >= 0)) return false;
  if (field && max && !(compareWith(max, valueAt(row, field)) <= 0)) return false;
  if (!q.trim()) return true;
  const texts = field
    ? spellingsOf(valueAt(row, field), language)
    : [
        ...Object.values(row.values).flatMap((value) => spellingsOf(value, language)),
        ...row.steps,
        ...[row.startedBy, ...row.waitsFor].map(nameOf),
      ];
  const whole = comparable(texts.join('\n'));
  return comparable(q)
    .split(/\s+/)
    .every((word) => whole.includes(word));
}

export type SortKey = string | number | undefined;

export function sortKeyOf(row: InstanceRow, sort: string, { language, nameOf }: Reader): SortKey {
  if (sort === 'started') return row.createdAt;
  if (sort === 'ended') return row.endedAt;
  if (sort === 'due') return row.dueAt;
  if (sort === 'state') return stateText(row, language);
  if (sort === 'startedBy') return nameOf(row.startedBy);
  if (sort === 'step') return row.steps[0];
  if (sort === 'waitsFor') return row.waitsFor.map(nameOf)[0];
  const value = valueAt(row, sort.slice('field:'.length));
  return typeof value === 'boolean' ? Number(value) : (filesIn(value)[0]?.name ?? value);
}

export function comparing(order: InstanceSelection['order'], language: Language) {
  const [collator, sign] = [new Intl.Collator(language, { numeric: true }), order === 'ascending' ? 1 : -1];
  return (a: SortKey, b: SortKey): number => {
    if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
    // A field may be a number in one version and text in the next.
    if (typeof a !== typeof b) return typeof a === 'number' ? -sign : sign;
    return sign * (typeof a === 'number' ? a - Number(b) : collator.compare(a, String(b)));
  };
}
