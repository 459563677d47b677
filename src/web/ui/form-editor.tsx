import { ArrowUp, Plus, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { FIELD_TYPES, type FormField, kindText, lineOfField, readForm } from '../../contract/platform/forms.ts';
import { t as common } from '../i18n/common.ts';
import { t } from '../i18n/forms.ts';
import { currentLanguage } from '../platform/language.ts';
import { Button, IconButton } from './button.tsx';
import { Input } from './input.tsx';
import { TextArea } from './text-area.tsx';

/** A field while it is edited. One whose line could not be read has no type, and keeps that line until it gets one. */
interface Row {
  name: string;
  type?: FormField['type'];
  options: string;
  isOptional: boolean;
  line?: string;
}

const TYPES = [...FIELD_TYPES, 'choice'] as const;

const linesOf = (text: string) => text.split(/[\r\n]+/).flatMap((line) => line.trim() || []);

function rowOf(line: string): Row {
  const [field] = readForm(line).fields;
  if (field) return { ...field, options: field.choices?.join('\n') ?? '' };
  return { name: line.split(/[:：]/)[0] ?? '', options: '', isOptional: false, line };
}

function lineOfRow({ name, type, options, isOptional, line = '' }: Row): string {
  if (!type) return line;
  return name.trim() && lineOfField({ name: name.trim(), type, choices: linesOf(options), isOptional });
}

function faultOf({ name, type, options }: Row, earlier: Row[]): string | undefined {
  if (!name.trim()) return t.needsName;
  if (name.trim() in {} || earlier.some((other) => other.name.trim() === name.trim())) return t.nameTaken;
  if (!type) return t.needsKind;
  return type === 'choice' && !options.trim() ? t.needsOptions : undefined;
}

interface Props {
  /** A line for each field, as it is stored. */
  value?: string;
  takesFiles?: boolean;
  onChange(text: string): void;
}

/** A form, with a row for each field. */
export function FormEditor({ value = '', takesFiles, onChange }: Props) {
  // A row without a name is in no text yet, so the rows are kept until the text changes by another way, such as Undo.
  const [edited, setEdited] = useState<{ text: string; rows: Row[] }>();
  const rows = edited?.text === value ? edited.rows : linesOf(value).map(rowOf);
  function change(next: Row[]) {
    const text = next.map(lineOfRow).filter(Boolean).join('\n');
    setEdited({ text, rows: next });
    if (text !== value) onChange(text);
  }
  return (
    <fieldset className="flex min-w-0 flex-col gap-2 text-[13px]">
      <legend className="mb-1">{t.form}</legend>
      {rows.map((row, index) => (
        <FieldRow
          key={index}
          row={row}
          types={TYPES.filter((type) => takesFiles || type !== 'file')}
          label={t.fieldNumber({ number: index + 1 })}
          fault={faultOf(row, rows.slice(0, index))}
          onChange={(changes) => change(rows.with(index, { ...row, ...changes }))}
          onRaise={index > 0 ? () => change(rows.toSpliced(index, 1).toSpliced(index - 1, 0, row)) : undefined}
          onRemove={() => change(rows.toSpliced(index, 1))}
        />
      ))}
      <Button
        size="small"
        className="w-fit"
        onClick={() => change([...rows, { name: '', type: 'text', options: '', isOptional: false }])}
      >
        <Plus className="size-3.5" />
        {t.addField}
      </Button>
    </fieldset>
  );
}

interface RowProps {
  row: Row;
  types: FormField['type'][];
  label: string;
  fault?: string;
  onChange(changes: Partial<Row>): void;
  onRaise?(): void;
  onRemove(): void;
}

function FieldRow({
  row: { name, type, options, isOptional },
  types,
  label,
  fault,
  onChange,
  onRaise,
  onRemove,
}: RowProps) {
  return (
    <fieldset aria-label={label} className="flex min-w-0 flex-col gap-1.5 rounded-lg border bg-card p-2">
      <div className="grid grid-cols-2 gap-1.5">
        {/* A colon would end the name, and a bar an entry of the list. */}
        <Input
          aria-label={t.fieldName}
          placeholder={t.fieldName}
          required
          autoFocus={!name}
          value={name}
          onChange={({ target }) => onChange({ name: target.value.replace(/[:：]/g, '') })}
        />
        <select
          aria-label={t.fieldKind}
          className="h-8 min-w-0 rounded-md border bg-card px-1.5 pointer-coarse:h-10"
          value={type ?? ''}
          onChange={({ target }) => onChange({ type: target.value as Row['type'] })}
        >
          {!type && <option value="">{t.fieldKind}</option>}
          {types.map((each) => (
            <option key={each} value={each}>
              {kindText({ type: each }, currentLanguage())}
            </option>
          ))}
        </select>
      </div>
      {type === 'choice' && (
        <TextArea
          label={t.options}
          rows={3}
          value={options}
          onChange={({ target }) => onChange({ options: target.value.replaceAll('|', '/') })}
        />
      )}
      <div className="flex items-center">
        <label className="mr-auto flex items-center gap-1.5">
          <input
            type="checkbox"
            className="size-4 accent-accent"
            checked={!isOptional}
            onChange={({ target }) => onChange({ isOptional: !target.checked })}
          />
          {t.isNeeded}
        </label>
        <IconButton small icon={ArrowUp} label={t.moveUp} disabled={!onRaise} onClick={onRaise} />
        <IconButton small icon={Trash2} label={common.remove} onClick={onRemove} />
      </div>
      {fault && <p className="text-xs text-warn">{fault}</p>}
    </fieldset>
  );
}
