import type { RowChanges } from '../../../contract/content/panels.ts';
import type { FormField, FormValues } from '../../../contract/platform/forms.ts';
import { LIMITS } from '../../../contract/platform/limits.ts';
import { requireValues } from '../../platform/form-values.ts';
import { problems } from './problems.ts';

export const folded = (text: string) => text.normalize().toLowerCase();

/** Under the fields' own names. Another letter case counts where it can mean only one field. */
function byField(form: FormField[], given: FormValues): FormValues {
  const entries = Object.entries(given).map(([name, value]) => {
    const alike = form.filter((field) => folded(field.name) === folded(name));
    const field = alike.length === 1 ? alike[0] : alike.find((each) => each.name === name.normalize());
    if (!field) throw problems.unknownField({ name });
    return [field.name, value];
  });
  const values = Object.fromEntries(entries);
  const twice = entries.find(([name, value]) => values[name as string] !== value);
  if (twice) throw problems.givenTwice({ name: String(twice[0]) });
  return values;
}

export function requireShort(values: FormValues): FormValues {
  if (JSON.stringify(values).length > LIMITS.panelRowChars) throw problems.rowTooLong({ count: LIMITS.panelRowChars });
  return values;
}

export const newValues = (form: FormField[], given: FormValues) =>
  requireShort(requireValues(form, byField(form, given)));

/** An update touches only the fields that it names, so two people can change one row. */
export function changedValues(form: FormField[], old: FormValues, change: RowChanges['update'][number]): FormValues {
  const [given, was] = [byField(form, change.values), byField(form, change.was ?? {})];
  const touched = form.filter(({ name }) => Object.hasOwn(given, name));
  const values = requireValues(touched, given);
  for (const { name } of touched) {
    const [seen, now = '', wanted = ''] = [was[name], old[name], values[name]];
    if (seen !== undefined && String(seen) !== String(now) && now !== wanted)
      throw problems.changedMeanwhile({ name, value: String(now).slice(0, 80) });
  }
  const others = Object.entries(old).filter(([name]) => !Object.hasOwn(given, name));
  return requireShort({ ...Object.fromEntries(others), ...values });
}
