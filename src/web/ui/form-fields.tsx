import type { FormField, FormValues } from '../../contract/platform/forms.ts';
import { t } from '../i18n/common.ts';
import { FileField } from './file-field.tsx';
import { Field } from './input.tsx';
import { TextArea } from './text-area.tsx';

// A field may be called "elements" or "submit", which would hide that part of its form.
const PREFIX = 'field:';

export const valuesIn = (fields: Record<string, unknown>): FormValues =>
  Object.fromEntries(
    Object.entries(fields).flatMap(([key, value]) =>
      key.startsWith(PREFIX) ? [[key.slice(PREFIX.length), String(value)]] : [],
    ),
  );

export function FormFields({ form, values = {}, runId }: { form: FormField[]; values?: FormValues; runId?: string }) {
  return form.map(({ name, type, choices, isOptional }) => {
    const label = isOptional ? t.optional({ name }) : name;
    const shared = { name: PREFIX + name, required: !isOptional, defaultValue: String(values[name] ?? '') };
    if (type === 'file') return <FileField key={name} label={label} runId={runId} {...shared} />;
    if (type === 'long text') return <TextArea key={name} label={label} rows={3} {...shared} />;
    if (type !== 'choice' && type !== 'yes/no')
      return <Field key={name} label={label} type={type} step="any" {...shared} />;
    const options = choices?.map((choice) => [choice, choice]) ?? [
      ['true', t.yes],
      ['false', t.no],
    ];
    return (
      <label key={name} className="flex flex-col gap-1 text-[13px]">
        {label}
        <select className="h-8 rounded-md border bg-card px-2 pointer-coarse:h-10" {...shared}>
          {[['', ''], ...options].map(([value, text]) => (
            <option key={value} value={value}>
              {text}
            </option>
          ))}
        </select>
      </label>
    );
  });
}
