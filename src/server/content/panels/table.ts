import type { CellInput } from '../../../contract/content/document-ops.ts';
import type { PanelImport } from '../../../contract/content/panels.ts';
import { TableAnswers } from '../../../contract/content/tables.ts';
import { type FormField, type FormValue, type FormValues, valueOf } from '../../../contract/platform/forms.ts';
import { LIMITS } from '../../../contract/platform/limits.ts';
import { UserError } from '../../platform/errors.ts';
import { requireValues } from '../../platform/form-values.ts';
import { type FieldRows, type FieldsRequest, currencyIn, plainName } from '../tables/index.ts';
import { problems } from './problems.ts';
import { requireShort } from './values.ts';

/** The rows of a file, and the currency or unit that the file gives each field. */
export interface Import {
  rows: FormValues[];
  units: [field: string, unit: string][];
}

export function requestFor(form: FormField[], input: PanelImport): FieldsRequest {
  const columns = input.columns?.split('\n');
  const fields = form.map(({ name, type, isOptional }, index) => ({
    name,
    kind: type === 'number' || type === 'date' || type === 'yes/no' ? type : ('text' as const),
    isRequired: !isOptional,
    column: columns?.[index],
  }));
  return { fields, answers: TableAnswers.parse(input), mostRows: LIMITS.panelRows };
}

/** A choice may have been typed with other spaces, or in full-width letters. */
function spelledAs(choices: string[] | undefined, value: FormValue): FormValue {
  const alike = choices?.filter((choice) => plainName(choice) === plainName(String(value)));
  return alike?.length === 1 ? (alike[0] as string) : value;
}

export function importOf({ form, rows, columns, preview }: FieldRows & { form: FormField[] }): Import {
  function valuesOf({ line, values }: FieldRows['rows'][number]) {
    try {
      return requireShort(
        requireValues(
          form,
          Object.fromEntries(form.map(({ name, choices }, at) => [name, spelledAs(choices, values[at] ?? '')])),
        ),
      );
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      throw new UserError(422, (language) =>
        problems.inLine({ line: String(line), reason: error.inLanguage(language) }).inLanguage(language),
      );
    }
  }
  const units = form.flatMap(({ name, type }, index): Import['units'] => {
    const column = preview.columns.find((each) => each.name === columns[index]);
    const unit = type === 'number' && column && (column.unit ?? currencyIn(column.heading));
    return unit ? [[name, unit]] : [];
  });
  return { rows: rows.map(valuesOf), units };
}

/** With the values of fields that are gone, too. */
export function tableOf(form: FormField[], rows: FormValues[]): CellInput[][] {
  const names = [...new Set([...form.map(({ name }) => name), ...rows.flatMap(Object.keys)])];
  const cellOf = (value: FormValue | undefined, field?: FormField) =>
    field?.type === 'date' && value && valueOf(field, value) === value ? { date: String(value) } : (value ?? null);
  return [names, ...rows.map((row) => names.map((name, index) => cellOf(row[name], form[index])))];
}
