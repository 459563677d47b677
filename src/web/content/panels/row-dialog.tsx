import { useRef } from 'react';
import { type Panel, type PanelRow, formOf } from '../../../contract/content/panels.ts';
import { type FormField, type FormValue, valueOf } from '../../../contract/platform/forms.ts';
import { t as common } from '../../i18n/common.ts';
import { ApiError, api } from '../../platform/api.ts';
import { FormDialog } from '../../ui/dialog.tsx';
import { FormFields, valuesIn } from '../../ui/form-fields.tsx';

const asTyped = (value: FormValue = '') => String(value).replace(/\r\n?/g, '\n');

/** An input that can show the value as it is, though the field may have changed since, and that value. */
function inputFor(field: FormField, value: FormValue | undefined): [FormField, FormValue] {
  if (value === undefined) return [{ ...field, isOptional: true }, ''];
  if (/[\r\n]/.test(String(value))) return [{ ...field, type: 'long text', choices: undefined }, value];
  const fitting = valueOf(field, value);
  if (fitting !== undefined) return [field, fitting];
  const choices = field.type === 'yes/no' ? [common.yes, common.no] : field.choices;
  return [{ ...field, type: choices ? 'choice' : 'text', choices: choices && [String(value), ...choices] }, value];
}

/** Sends only what was changed in it, so that it undoes nobody else's change. */
export function RowDialog({ panel, row }: { panel: Panel; row?: PanelRow }) {
  const inputs = formOf(panel).map((field) => (row ? inputFor(field, row.values[field.name]) : ([field, ''] as const)));
  const shown = Object.fromEntries(inputs.map(([{ name }, value]) => [name, value]));
  const isWarned = useRef(false);

  async function save(fields: Record<string, string>) {
    const changed = Object.entries(valuesIn(fields)).filter(([name, value]) => asTyped(value) !== asTyped(shown[name]));
    const values = Object.fromEntries(changed.map(([name, value]) => [name, asTyped(value)]));
    if (!row) return api('POST /api/panel/rows', { id: panel.id, add: [values] });
    const was = isWarned.current ? {} : Object.fromEntries(changed.map(([name]) => [name, row.values[name] ?? '']));
    return api('POST /api/panel/rows', { id: panel.id, update: [{ id: row.id, values, was }] }).catch((error) => {
      isWarned.current ||= error instanceof ApiError && error.problem === 'changedMeanwhile';
      throw error;
    });
  }
  return (
    <FormDialog title={panel.name} action={row ? common.save : common.add} onSubmit={save}>
      <FormFields form={inputs.map(([field]) => field)} values={shown} />
    </FormDialog>
  );
}
