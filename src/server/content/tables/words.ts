import { narrowed } from './source.ts';

const YES = /^(true|yes|y|on|o|[✓✔☑✅○◯〇●◎⭕]\ufe0f?|v|예|네|유|참|はい|有り?|あり|是|对|對|wahr|ja)$/i;
const NO = /^(false|no|n|off|[✗✘☐❌]|아니요|아니오|무|거짓|いいえ|無し?|なし|否|不是|无|falsch|nein)$/i;
const CROSS = /^[x×✕✖]$/i;
const DASH = /^\p{Sc}? ?[-‐–—―−ー]{1,3} ?\p{Sc}?$/u;
const NONE =
  /^(n\/?a|#n\/a|null|\(null\)|\\N|nil|none|na[nt]|tbd|없음|해당 ?없음|미정|なし|該当なし|未定|[无無]|暂无)$/i;
/** What databases and spreadsheets write for a date that there is not. */
const NO_DATE =
  /^(0000-00-00|0001-01-01|1753-01-01|1899-12-3[01]|1900-01-0[01]|9999-12-31|1970-01-01(?=[T ]00:00:00)|0{8}$|99991231$|00\.00\.0000|1\/0\/1900)/;
const TOTAL =
  /^[[(<【]?((grand|sub)-?)?(totals?|sum|average|summe|gesamt|총?합계|[총소누]?계|총액|총합|평균|[総總]?合計|[総總小累]?計|[合总小]计|平均)(금액|金額)?[\])>】]?:?(\(.*\))?$|^.{1,30}(합계|소계|合計|小計|集計|合计|小计|汇总|subtotal)$/i;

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

export const namesTotal = (text: string) => text.length < 50 && TOTAL.test(narrowed(text).replaceAll(' ', ''));

/** A heading without what may differ between two people who type it. */
export const plainName = (text: string) =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_\u200b-\u200f\ufeff]+/g, '');
