import { readDay } from '../../../../contract/automation/timers.ts';
import { type FormField, valueOf, valueText } from '../../../../contract/platform/forms.ts';
import { type Language, type Phrase, say } from '../../../../contract/platform/languages.ts';
import { inFeelWords } from './condition-words.ts';

const COMPARISONS: Record<string, Phrase> = {
  '>': { en: '{a} is more than {b}', ko: '{a} {b} 초과', ja: '{a}が{b}を超える', zh: '{a}大于{b}' },
  '>=': { en: '{a} is at least {b}', ko: '{a} {b} 이상', ja: '{a}が{b}以上', zh: '{a}不少于{b}' },
  '<': { en: '{a} is less than {b}', ko: '{a} {b} 미만', ja: '{a}が{b}未満', zh: '{a}小于{b}' },
  '<=': { en: '{a} is at most {b}', ko: '{a} {b} 이하', ja: '{a}が{b}以下', zh: '{a}不超过{b}' },
  'date >': { en: '{a} is after {b}', ko: '{a}이(가) {b}보다 뒤', ja: '{a}が{b}より後', zh: '{a}晚于{b}' },
  'date >=': { en: '{a} is {b} or later', ko: '{a}이(가) {b} 또는 그 뒤', ja: '{a}が{b}以降', zh: '{a}不早于{b}' },
  'date <': { en: '{a} is before {b}', ko: '{a}이(가) {b}보다 앞', ja: '{a}が{b}より前', zh: '{a}早于{b}' },
  'date <=': { en: '{a} is {b} or earlier', ko: '{a}이(가) {b} 또는 그 앞', ja: '{a}が{b}以前', zh: '{a}不晚于{b}' },
  '=': { en: '{a} is {b}', ko: '{a}이(가) {b}', ja: '{a}が{b}', zh: '{a}为{b}' },
  '!=': { en: '{a} is not {b}', ko: '{a}이(가) {b} 아님', ja: '{a}が{b}以外', zh: '{a}不是{b}' },
};
const WORDS = {
  and: { en: ' and ', ko: ', 그리고 ', ja: '、かつ ', zh: '，并且' },
  or: { en: ' or ', ko: ' 또는 ', ja: '、または ', zh: '，或者' },
  not: { en: 'this is not so: ', ko: '다음이 아님: ', ja: '次に該当しない: ', zh: '以下不成立：' },
  today: { en: 'today', ko: '오늘', ja: '今日', zh: '今天' },
  empty: { en: 'empty', ko: '빈칸', ja: '空欄', zh: '空' },
  contains: { en: '{a} contains {b}', ko: '{a}에 {b} 포함', ja: '{a}に{b}を含む', zh: '{a}包含{b}' },
} satisfies Record<string, Phrase>;

const VALUE = String.raw`(?:_\d+|#\d+|today\(\)|-?\d+(?:\.\d+)?|(?<!\p{L})(?!(?:and|or|not|in|between)\b)\p{L}[\p{L}\p{N}]*)`;
const SUM = String.raw`${VALUE}(?:\s*[-+*/]\s*${VALUE})*`;
const SIGN = '[<>!]?=|[<>]';
const pattern = (source: string) => new RegExp(source, 'gu');

/** A condition in everyday words, such as "Amount is more than 1,000". */
export function conditionText(condition: string, fields: FormField[], language: Language): string {
  // Finished words stand aside under a number, so that no later rule reads into them.
  const pieces: string[] = [];
  const aside = (text: string) => `#${pieces.push(text) - 1}`;
  const filled = (code: string) => code.replace(/#(\d+)/g, (_, place: string) => pieces[Number(place)] ?? '');
  const fieldOf = (code: string) => fields[Number(/^_(\d+)$/.exec(code)?.[1])];
  const wordsOf = (code: string, field?: FormField) => {
    const truth = field?.type === 'yes/no' ? valueOf(field, filled(code).replace(/[“”]/g, '')) : undefined;
    if (truth !== undefined) return `“${valueText(truth, language)}”`;
    return code.replace(pattern(`${VALUE}|[*/]`), (part) => {
      if (/^-?\d/.test(part)) return valueText(Number(part), language);
      const word = { '*': '×', '/': '÷', 'today()': say(WORDS.today, language), null: say(WORDS.empty, language) };
      return fieldOf(part)?.name ?? new Map(Object.entries(word)).get(part) ?? filled(part);
    });
  };
  const compared = (a: string, sign: string, b: string) => {
    const field = fieldOf(a) ?? fieldOf(b);
    const phrase = (field?.type === 'date' && COMPARISONS[`date ${sign}`]) || (COMPARISONS[sign] as Phrase);
    return aside(say(phrase, language, { a: wordsOf(a, field), b: wordsOf(b, field) }));
  };
  const oneOf = (a: string, list: string) => {
    const items = list.split(',').map((item) => wordsOf(item.trim(), fieldOf(a)));
    return compared(a, '=', aside(new Intl.ListFormat(language, { type: 'disjunction' }).format(items)));
  };
  const quoted = (json: string) => {
    const [text, day] = [String(JSON.parse(json)), readDay(json.slice(1, -1))];
    return aside(day ? valueText(day, language) : `“${text}”`);
  };

  const code = inFeelWords(condition, fields)
    .replace(/"(?:[^"\\]|\\.)*"/g, quoted)
    .replace(/\bdate\(([_#]\d+)\)/g, '$1')
    .replace(pattern(String.raw`(${SUM})\s+between\s+(${SUM})\s+and\s+(${SUM})`), '$1 >= $2 and $1 <= $3')
    .replace(pattern(String.raw`(${SUM})\s+in\s*\[(${SUM})\s*\.\.\s*(${SUM})\]`), '$1 >= $2 and $1 <= $3')
    .replace(pattern(String.raw`(${SUM})\s*<(=?)\s*(_\d+)\s*(<=?)\s*(${SUM})`), '$3 >$2 $1 and $3 $4 $5')
    .replace(/(_\d+)\s+in\s*[([]([^()[\]]*)[)\]]/g, (_, a: string, list: string) => oneOf(a, list))
    .replace(/\bcontains\((_\d+),\s*(#\d+)\)/g, (_, a: string, b: string) =>
      aside(say(WORDS.contains, language, { a: wordsOf(a), b: wordsOf(b) })),
    )
    .replace(pattern(String.raw`(${SUM})\s*(${SIGN})\s*(${SUM})`), (_, a: string, sign: string, b: string) =>
      compared(a, sign, b),
    )
    .replace(/\bnot\((_\d+)\)/g, (_, a: string) => compared(a, '=', 'no'))
    .replace(/_\d+/g, (a) => (fieldOf(a)?.type === 'yes/no' ? compared(a, '=', 'yes') : aside(wordsOf(a))))
    .replace(/\s*\b(and|or)\b\s*|\bnot\b\s*/g, (_, joint?: 'and' | 'or') => say(WORDS[joint ?? 'not'], language));
  return filled(code);
}
