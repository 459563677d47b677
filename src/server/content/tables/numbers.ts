import { narrowed } from './source.ts';

export type DecimalMark = 'point' | 'comma';

/** The currencies that each sign may stand for. Korean and Japanese Windows save theirs as a backslash. */
const SIGNS: Record<string, string> = {
  $: 'USD CAD AUD NZD SGD HKD TWD',
  US$: 'USD',
  NT$: 'TWD',
  HK$: 'HKD',
  달러: 'USD',
  ドル: 'USD',
  美元: 'USD',
  '€': 'EUR',
  유로: 'EUR',
  '£': 'GBP',
  '₩': 'KRW',
  원: 'KRW',
  '¥': 'JPY CNY',
  円: 'JPY',
  엔: 'JPY',
  元: 'CNY TWD',
  위안: 'CNY',
  RMB: 'CNY',
  '\\': 'KRW JPY',
};
const CURRENCY = String.raw`(?:US|NT|HK|[ACR])?\p{Sc}|\\|USD|EUR|GBP|KRW|JPY|CNY|RMB|CHF|CAD|AUD|NZD|SGD|HKD|TWD|INR`;
const MEASURE =
  '%|원|엔|위안|달러|유로|円|ドル|美?元|[km]?g|[kcm]?m|m?[lL]|t|h|min|pcs|ea|EA|개|명|건|회|장|대|시간|個|个|人|件|回|枚|台|時間|小时';
const AMOUNT = new RegExp(
  String.raw`^([-+]?) ?(${CURRENCY})? ?(-?) ?([\d.,](?:[\d.,' 십백천만억조十百千万萬億亿兆]*[\d십백천만억조十百千万萬億亿兆])?(?:[eE][-+]\d{1,3})?) ?(${CURRENCY}|${MEASURE})?$`,
  'u',
);
const DIGITS = {
  point: /^(\d*|[1-9]\d{0,2}(?:(?:,\d{3})+|(?:[' ]\d{3})+)|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d+))?([eE].+)?$/,
  comma: /^(\d*|[1-9]\d{0,2}(?:(?:\.\d{3})+|(?:[' ]\d{3})+))(?:,(\d+))?([eE].+)?$/,
};
const POWERS: Record<string, number> = { 십: 1, 十: 1, 백: 2, 百: 2, 천: 3, 千: 3 };
const MYRIADS: Record<string, number> = { 만: 4, 万: 4, 萬: 4, 억: 8, 億: 8, 亿: 8, 조: 12, 兆: 12 };

/** A number as it is written, before its decimal mark is known. */
export interface Amount {
  isNegative: boolean;
  digits: string;
  /** The unit, on the side where it stands. */
  before: string;
  after: string;
}

export function amountOf(written: string): Amount | undefined {
  if (written.length > 80) return undefined;
  const text = narrowed(written).replace(/[−–]/g, '-').replaceAll('’', "'");
  // Accounts write a negative amount as (1,200), $(1,200) or 1,200-.
  const signed = text.replace(/^(\p{Sc}?) ?\((.+)\)$|^(.+)-$/u, '-$1$2$3');
  const [, sign, before = '', minus, digits, after = ''] = AMOUNT.exec(signed) ?? [];
  if (!digits || !/\d/.test(digits) || (sign && minus) || (before && after && !isSameUnit(before, after)))
    return undefined;
  return { isNegative: sign === '-' || minus === '-', digits, before, after };
}

export const isSameUnit = (a: string, b: string) =>
  (SIGNS[a] ?? a).split(' ').some((each) => (SIGNS[b] ?? b).split(' ').includes(each));

const NAMED_CURRENCY = new RegExp(String.raw`(?:^|[ (])(${CURRENCY}|원|円|元)\)?$`, 'u');

/** The currency that a heading such as "Price (USD)" names. */
export const currencyIn = (heading: string) => NAMED_CURRENCY.exec(narrowed(heading))?.[1];

/** Such as 1억 2,500만 or 3万5千. */
function myriadsIn(digits: string): number | undefined {
  let [sum, group, last] = [0, 0, Infinity];
  const terms = [...digits.matchAll(/([\d.,]+) ?([십백천十百千]?)([만억조万萬億亿兆]?) ?/gy)];
  if (terms.map(([all]) => all).join('') !== digits) return undefined;
  for (const [index, [, figure = '', power = '', myriad = '']] of terms.entries()) {
    const [, whole, fraction = ''] = DIGITS.point.exec(figure) ?? [];
    const scale = MYRIADS[myriad] ?? 0;
    // In Chinese, 3万5 is 35,000.
    const isShort = !power && !myriad && (index < terms.length - 1 || figure.length === 1);
    if (whole === undefined || isShort || scale >= last) return undefined;
    group += Number(`${whole.replace(/\D/g, '')}.${fraction}e${POWERS[power] ?? 0}`);
    if (myriad) [sum, group, last] = [sum + Number(`${group}e${scale}`), 0, scale];
  }
  return sum + group < 1e15 ? sum + group : undefined;
}

/** Its digits with a point and no grouping, if it can be read with this mark. */
export function plainDigits({ digits, isNegative }: Amount, mark: DecimalMark): string | undefined {
  const sign = isNegative ? '-' : '';
  if (/\P{ASCII}/u.test(digits)) {
    const value = myriadsIn(digits);
    return value === undefined ? undefined : sign + value;
  }
  const [, whole, fraction, exponent = ''] = DIGITS[mark].exec(digits) ?? [];
  return whole === undefined
    ? undefined
    : sign + (whole.replace(/\D/g, '') || '0') + (fraction ? `.${fraction}` : '') + exponent;
}

/** Whether a number holds all of it. A postal code would lose its zeros, and a card's number its last digits. */
export function isExact(plain: string): boolean {
  if (/^-?0\d|^\d{16,}$/.test(plain) || !Number.isFinite(Number(plain))) return false;
  const figures = plain.replace(/e.*|\D/gi, '').replace(/^0+|0+$/g, '');
  const isLost = figures !== '' && Number(plain) === 0;
  // Programs write 17 digits to name one binary number exactly.
  return !isLost && (figures.length <= 15 || String(Number(plain)) === plain);
}
