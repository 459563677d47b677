import { narrowed } from './source.ts';

const YES = /^(true|yes|y|on|o|[✓✔☑✅○◯〇●◎⭕]\ufe0f?|v|예|네|유|참|はい|有り?|あり|是|对|對|wahr|ja)$/i;
const NO = /^(false|no|n|off|[✗✘☐❌]|아니요|아니오|무|거짓|いいえ|無し?|なし|否|不是|无|falsch|nein)$/i;
const CROSS = /^[x×✕✖]$/i;
const DASH = /^\p{Sc}? ?[-‐–—―−ー]{1,3} ?\p{Sc}?$/u;
const NONE =
  /^(n\/?a|#n\/a|null|\(null\)|\\N|nil|none|na[nt]|tbd|없음|해당 ?없음|미정|なし|該当なし|未定|[无無]|暂无)$/i;
/** What databases and spreadsheets write for a date that there is not. */
const NO_DATE =
  /^(0000-00-00|0001-01-01|1753-01-01|1899-12-3[01]|1900-01-0[01]|9999-12-31|1970-01-01(?=[T ]00:00(:00|$))|0{8}$|99991231$|00\.00\.0000|1\/0\/1900)/;
/** No thing or person is called so. */
const ONLY_TOTAL = /^((grand|sub)-?total|총?합계|[총소]계|[総總]?合計|[総總小]計|[合总小]计)$/i;
const TOTAL =
  /^(totals?(amount|costs?|due|expenses|income|paid|revenue|sales|for.+)?|sum|average|(gesamt|zwischen)?summe|gesamt|(\d+(월|일|분기|년)|[누일월연])?계|총액|총합|평균|(([当今]|\d+)?[日月期年]間?|累)?計|平均)$/i;
const TOTAL_OF = /.(합계|소계|누계|合計|小計|累計|集計|合计|小计|累计|汇总|total)$/i;

const labelIn = (text: string) =>
  narrowed(text.slice(0, 50))
    .replaceAll(' ', '')
    .replace(/^[[(<【]|(금액|金額)?[\])>】]?:?((?<=.)\(.*\))?$/g, '');

/** An X is a tick on some forms and "no" on others. */
export function truthOf(written: string): boolean | 'cross' | undefined {
  const text = narrowed(written);
  if (YES.test(text) || text === '1') return true;
  return NO.test(text) || text === '0' ? false : CROSS.test(text) ? 'cross' : undefined;
}

export const isDash = (text: string) => DASH.test(narrowed(text));

/** Whether it only says that there is no value. */
export const meansNone = (text: string) => isDash(text) || NONE.test(narrowed(text));

export const meansNoDate = (text: string) => meansNone(text) || NO_DATE.test(text);

export const surelyNamesTotal = (text: string) => ONLY_TOTAL.test(labelIn(text));

/** Such as "Meals Total", which in a later column may as well be a step: "Check total". */
export const namesTotalOf = (text: string) => TOTAL_OF.test(labelIn(text));

export const namesTotal = (text: string) => surelyNamesTotal(text) || TOTAL.test(labelIn(text));

/** A heading without what may differ between two people who type it. */
export const plainName = (text: string) =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_\u200b-\u200f\ufeff]+/g, '');
