import type { TableColumn } from '../../../contract/content/tables.ts';
import { t as common } from '../../i18n/common.ts';
import { t } from '../../i18n/tables.ts';
import { currentLanguage } from '../../platform/language.ts';

export const numberText = (value: number) => value.toLocaleString(currentLanguage(), { maximumSignificantDigits: 21 });

/** With the month in words, so that nobody can mistake it for the day. */
export const dayText = (iso: string) =>
  new Date(iso).toLocaleDateString(currentLanguage(), { dateStyle: 'long', timeZone: 'UTC' });

export function encodingName(encoding: string): string {
  const names: Record<string, string> = {
    cp949: t.korean,
    shift_jis: t.japanese,
    gb18030: t.simplified,
    big5: t.traditional,
    'windows-1252': t.western,
  };
  return names[encoding] ?? encoding.toUpperCase();
}

export function exampleText({ kind }: TableColumn, { written, read }: TableColumn['examples'][number]): string {
  if (typeof read === 'boolean') return read ? common.yes : common.no;
  if (typeof read === 'number') return numberText(read);
  return read && kind.startsWith('date') ? dayText(read.slice(0, 10)) + read.slice(10) : (read ?? written);
}
