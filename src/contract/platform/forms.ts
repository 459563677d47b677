import { type Language, type Phrase, say } from './languages.ts';

export const FIELD_TYPES = ['text', 'long text', 'number', 'date', 'yes/no', 'file'] as const;

export interface FormField {
  name: string;
  type: (typeof FIELD_TYPES)[number] | 'choice';
  choices?: string[];
  isOptional: boolean;
}

export type FormValue = string | number | boolean;
export type FormValues = Record<string, FormValue>;

/** An upload in a field of files. The field's value has a line "ID/NAME" for each. */
export interface FormFile {
  id: string;
  name: string;
}

const YES: Phrase = { en: 'Yes', ko: '예', ja: 'はい', zh: '是' };
const NO: Phrase = { en: 'No', ko: '아니요', ja: 'いいえ', zh: '否' };
const FILE_LINE = /^([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})(?:\/(.*))?$/s;
const ALL_DIGITS = { maximumSignificantDigits: 21 };

/** One field a line: "Amount: number", "Kind: travel | meals", "Note: long text?". Returns the lines that are none too. */
export function readForm(text = ''): { fields: FormField[]; faults: string[] } {
  const [fields, faults]: [FormField[], string[]] = [[], []];
  for (const line of text
    .normalize()
    .split(/[\r\n]+/)
    .filter((each) => each.trim())) {
    const isOptional = /[?？]$/.test(line.trim());
    const [name = '', ...rest] = line
      .trim()
      .replace(/[?？]$/, '')
      .split(/[:：]/)
      .map((part) => part.trim());
    const kind = rest.join(':') || 'text';
    const choices = kind
      .split('|')
      .map((choice) => choice.trim())
      .filter(Boolean);
    const type = kind.includes('|') ? 'choice' : FIELD_TYPES.find((each) => each === kind.toLowerCase());
    const isEmptyChoice = type === 'choice' && choices.length === 0;
    if (!name || !type || isEmptyChoice || name in {} || fields.some((field) => field.name === name))
      faults.push(line.trim());
    else fields.push({ name, type, isOptional, ...(type === 'choice' && { choices }) });
  }
  return { fields, faults };
}

/** The line that `readForm` reads as this field. */
export function lineOfField({ name, type, choices = [], isOptional }: FormField): string {
  // A closing bar keeps one choice from being read as a type, and its question mark from meaning "optional".
  const needsBar = choices.length < 2 || /[?？]$/.test(choices.at(-1) ?? '');
  const kind = type === 'choice' ? `${choices.join(' | ')}${needsBar ? ' |' : ''}` : type;
  return `${name}: ${kind}${isOptional ? '?' : ''}`;
}

/** `String` is far quicker, but writes very large and small numbers with an exponent. */
const plainNumber = (value: number) =>
  String(value).includes('e') ? value.toLocaleString('en', { ...ALL_DIGITS, useGrouping: false }) : String(value);

/** The digits of a number as people type it, without separators or needless zeros. Undefined if it is no number. */
export function digitsOf(given: FormValue): string | undefined {
  const text = typeof given === 'number' ? plainNumber(given) : String(given).normalize('NFKC').trim();
  const [, sign, whole, fraction = ''] = /^(?:([-−])|\+)?(\d+|[1-9]\d{0,2}(?:,\d{3})+)(?:\.(\d+))?$/.exec(text) ?? [];
  if (!whole) return undefined;
  const decimals = fraction.slice(0, fraction.split('').findLastIndex((digit) => digit !== '0') + 1);
  const size = whole.replaceAll(',', '').replace(/^0+(?=\d)/, '') + (decimals && `.${decimals}`);
  return sign && size !== '0' ? `-${size}` : size;
}

/** Undefined too if it would have to be rounded. Past the safe integers, JSON may have rounded it already. */
function numberOf(given: FormValue): number | undefined {
  const digits = digitsOf(given);
  const value = Number(digits);
  return Math.abs(value) <= Number.MAX_SAFE_INTEGER && plainNumber(value) === digits ? value : undefined;
}

/** Only with the year first, since any other order can be read in two ways. */
function dateOf(text: string): string | undefined {
  const parts = /^(\d{4}) ?[-./년年] ?(\d\d?) ?[-./월月] ?(\d\d?) ?[.일日]?$/.exec(text.normalize('NFKC'));
  const date = parts
    ?.slice(1)
    .map((part) => part.padStart(2, '0'))
    .join('-');
  return date && new Date(date).toJSON()?.startsWith(date) ? date : undefined;
}

/** Empty unless every line of the value names a file. */
export function filesIn(value: FormValue | undefined): FormFile[] {
  const lines = typeof value === 'string' ? value.split('\n').map((line) => FILE_LINE.exec(line.trim())) : [];
  return lines.includes(null) ? [] : lines.map((line) => ({ id: line?.[1] ?? '', name: line?.[2] ?? '' }));
}

export const valueOfFiles = (files: FormFile[]) => files.map(({ id, name }) => `${id}/${name}`).join('\n');

/** Undefined if it is no value of that field. */
export function valueOf({ type, choices }: FormField, given: FormValue): FormValue | undefined {
  const text = String(given).trim();
  if (type === 'number') return numberOf(given);
  if (type === 'date') return dateOf(text);
  if (type === 'file') return filesIn(text).length > 0 ? text : undefined;
  if (type === 'yes/no') {
    if (/^(true|yes|on|예|네|はい|是)$/i.test(text.normalize())) return true;
    return /^(false|no|off|아니요|아니오|いいえ|否)$/i.test(text.normalize()) ? false : undefined;
  }
  if (!choices) return text;
  const wanted = text.normalize();
  return choices.find((choice) => choice === wanted) ?? choices.find((choice) => isSameText(choice, wanted));
}

const isSameText = (a: string, b: string) => a.toLowerCase() === b.toLowerCase();

const FORMATS: Partial<Record<Language, { number: Intl.NumberFormat; date: Intl.DateTimeFormat }>> = {};

/** Making one takes far longer than using it, and a search goes through many thousands of values. */
const formatsOf = (language: Language) =>
  (FORMATS[language] ??= {
    number: new Intl.NumberFormat(language, ALL_DIGITS),
    date: new Intl.DateTimeFormat(language, { dateStyle: language === 'en' ? 'medium' : 'long', timeZone: 'UTC' }),
  });

/** A value as people read it: 1,650,000, Yes, Jan 5, 2026, or a file's name. Without its field, its shape tells. */
export function valueText(value: FormValue | undefined, language: Language, field?: Pick<FormField, 'type'>): string {
  if (value === undefined) return '';
  if (typeof value === 'number') return formatsOf(language).number.format(value);
  if (typeof value === 'boolean') return say(value ? YES : NO, language);
  const mayBe = (type: FormField['type']) => (field?.type ?? type) === type;
  if (mayBe('date') && dateOf(value) === value) return formatsOf(language).date.format(new Date(value));
  const names = mayBe('file') ? filesIn(value).map(({ name }) => name) : [];
  return names.length > 0 && names.every(Boolean) ? names.join(', ') : value;
}

const KINDS: Record<FormField['type'], Phrase> = {
  text: { en: 'Short text', ko: '짧은 글', ja: '短い文', zh: '短文本' },
  'long text': { en: 'Long text', ko: '긴 글', ja: '長い文', zh: '长文本' },
  number: { en: 'Number', ko: '숫자', ja: '数値', zh: '数字' },
  date: { en: 'Date', ko: '날짜', ja: '日付', zh: '日期' },
  'yes/no': { en: 'Yes or no', ko: '예 또는 아니요', ja: 'はい・いいえ', zh: '是或否' },
  file: { en: 'Photos or files', ko: '사진 또는 파일', ja: '写真またはファイル', zh: '照片或文件' },
  choice: { en: 'One of a list', ko: '목록에서 선택', ja: 'リストから選択', zh: '从列表中选择' },
};

/** What a field takes, in everyday words. */
export const kindText = ({ type, choices }: Pick<FormField, 'type' | 'choices'>, language: Language) =>
  choices ? new Intl.ListFormat(language, { type: 'disjunction' }).format(choices) : say(KINDS[type], language);
