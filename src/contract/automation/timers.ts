/** Months differ in length, so they are kept apart. */
export interface Duration {
  months?: number;
  ms?: number;
}

/** Rings after its duration, or at `at`. A cycle rings `times` times: at `at` if it has one, and after each duration. */
export interface Timer extends Duration {
  at?: number;
  /** In place of a duration. It has five fields, or six with the seconds first. */
  cron?: string;
  times?: number | 'endless';
  until?: number;
}

const [SECOND, MINUTE, HOUR, DAY, WEEK] = [1000, 60_000, 3_600_000, 86_400_000, 604_800_000];
/** More than this is the name of a year, as in "2026年", or a slip. */
const MOST_YEARS = 100;
const NUMBER = String.raw`\d+(?:[.,]\d+)?`;
const part = (letter: string) => `(?:(${NUMBER})${letter})?`;
const ISO_DURATION = new RegExp(`^P${[...'YMWD'].map(part).join('')}(?:T${[...'HMS'].map(part).join('')})?$`, 'i');
const ISO_DURATION_AS_TIME = /^P(\d{4})-(\d\d)-()(\d\d)T(\d\d):(\d\d):(\d\d)$/;

/** In the order of an ISO 8601 duration. "1월" and "1月" are January, and no length of time. */
export const UNITS = [
  { name: 'year', months: 12, words: 'years?|yrs?|년|年' },
  { name: 'month', months: 1, words: 'months?|개월|달|[かヶケカヵ箇]月|个月|個月' },
  { name: 'week', ms: WEEK, words: 'weeks?|wks?|w|주일|주|週|周|个?星期' },
  { name: 'day', ms: DAY, words: 'days?|d|일|日|天' },
  { name: 'hour', ms: HOUR, words: 'hours?|hrs?|h|시간|時間|个?小时' },
  { name: 'minute', ms: MINUTE, words: 'minutes?|mins?|분|分钟|分' },
  { name: 'second', ms: SECOND, words: 'seconds?|secs?|s|초|秒钟|秒' },
] as const;
const COUNT_WORDS = [
  'an?|one|한|一',
  'two|두|二|两',
  'three|세|三',
  'four|네|四',
  'five|五',
  'six|六',
  'seven|七',
  'eight|八',
  'nine|九',
  'ten|十',
];
const WHOLE_WORDS: [RegExp, string][] = [
  [/하루/g, '1일'],
  [/이틀/g, '2일'],
  [/사흘/g, '3일'],
  [/나흘/g, '4일'],
  [/일주일/g, '1주'],
  [/^(?:hourly|매시간|毎時|每小时)$/, 'every 1 hour'],
  [/^(?:daily|매일|毎日|每天|每日)$/, 'every 1 day'],
  [/^(?:weekly|매주|毎週|每周)$/, 'every 1 week'],
  [/^(?:monthly|매월|매달|毎月|每月)$/, 'every 1 month'],
  [/^(?:every|each) (?=(?:hour|day|week|month|year)$)/, 'every 1 '],
];
const COUNTED = new RegExp(
  String.raw`(?<![a-z\d.,])(\d+(?:\.\d+)?|${COUNT_WORDS.map((words) => `(?:${words})(?![a-z])`).join('|')})[\s-]*(?:${UNITS.map(({ words }) => `(${words})`).join('|')})(?![a-z])`,
  'g',
);
const REPEATED = /\b(?:every|each)\b|마다|ごと|毎|每隔?/;
/** Only these may stand beside a duration. Any other word may change its meaning, as in "2 days before the trip". */
const FILLERS =
  /\b(?:wait(?:ing)?|for|after|in|within|later|and|have|has|passed|elapsed|timer|time-?out|delay|pause)\b|대기|기다림|경과|동안|이내|이?후에?|뒤에?|간|待機|待つ|待ち|経過|以内|後|間|に|等待|之?后|[\s,.:()]/g;

export const YEAR_FIRST = String.raw`(?<!\d)\d{4}(?:-\d\d?-\d\d?|/\d\d?/\d\d?|\. ?\d\d?\. ?\d\d?\.?|[년年] ?\d\d?[월月] ?\d\d?[일日])(?!\d)`;

/** Such as "2026-01-05". A date that does not begin with its year can be read in two ways, so it is not read. */
export function readDay(text: string): string | undefined {
  if (!new RegExp(`^${YEAR_FIRST}$`).test(text.trim())) return undefined;
  const day =
    text
      .match(/\d+/g)
      ?.map((digits) => digits.padStart(2, '0'))
      .join('-') ?? '';
  return new Date(day).toJSON()?.slice(0, 10) === day ? day : undefined;
}

/** `counts` are in the order of the units. Half a month has no one length. */
function durationOf(counts: number[]): Duration | undefined {
  const total = (key: keyof Duration) =>
    UNITS.reduce((sum, unit, place) => sum + ((unit as Duration)[key] ?? 0) * (counts[place] ?? 0), 0);
  const [months, ms] = [total('months'), Math.round(total('ms'))];
  if (!Number.isInteger(months) || months / 12 + ms / DAY / 365 > MOST_YEARS) return undefined;
  return months > 0 ? { months, ms } : { ms };
}

function everydayDuration(text: string): Duration | undefined {
  const counts = UNITS.map(() => 0);
  const rest = text.replace(COUNTED, (_, count: string, ...units: unknown[]) => {
    const word = COUNT_WORDS.findIndex((words) => new RegExp(`^(?:${words})$`).test(count));
    const place = units.findIndex(Boolean);
    counts[place] = (counts[place] ?? 0) + (word < 0 ? Number(count) : word + 1);
    return ' ';
  });
  return rest === text || rest.replace(FILLERS, '') ? undefined : durationOf(counts);
}

const plainWords = (text: string) =>
  WHOLE_WORDS.reduce(
    (words, [pattern, plain]) => words.replace(pattern, plain),
    text.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim(),
  );

/** In ISO 8601, such as "P1DT12H", or in everyday words, such as "3 days" or "2일". */
export function readDuration(text: string): Duration | undefined {
  const counts = (ISO_DURATION.exec(text.trim()) ?? ISO_DURATION_AS_TIME.exec(text.trim()))?.slice(1);
  if (!counts) return everydayDuration(plainWords(text));
  return counts.some(Boolean) ? durationOf(counts.map((count) => Number(count?.replace(',', '.') ?? 0))) : undefined;
}

const MOMENT =
  /^(.+?)(?:[T ]+(\d\d?)(?::?(\d\d))(?::?(\d\d)([.,]\d+)?)? ?(?:(Z)|([+-]\d\d):?(\d\d)?)?(\[[\w/+-]+])?)?$/i;

/** A time without a zone is by this machine's clock. */
function readMoment(text: string): number | undefined {
  const [
    ,
    date = '',
    hour = '0',
    minute = '00',
    second = '00',
    fraction = '',
    utc,
    offset,
    offsetMinutes = '00',
    place,
  ] = MOMENT.exec(text) ?? [];
  const day = readDay(date.replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3'));
  const zone = utc ? 'Z' : offset ? `${offset}:${offsetMinutes}` : '';
  const time = Date.parse(`${day}T${hour.padStart(2, '0')}:${minute}:${second}${fraction.replace(',', '.')}${zone}`);
  return !day || Number.isNaN(time) || (place && !zone) ? undefined : time;
}

/** Whether the time that it names depends on the clock of the machine that reads it. */
export function lacksZone(text: string, { at, until, cron }: Timer): boolean {
  return Boolean(cron) || ((at ?? until) !== undefined && !/\d ?Z|[T ][\d:.,]+ ?[+-]\d\d/i.test(text));
}

const mayRepeat = (every: Duration | undefined) => every && Boolean(every.months || every.ms);

function readCycle(count: string, parts: string[]): Timer | undefined {
  const times = count === '' || count === '-1' ? 'endless' : Number(count);
  const place = parts.findIndex((each) => /^P/i.test(each));
  const every = readDuration(parts[place] ?? '');
  const [from, to] = place < 0 ? parts : [parts[place - 1], parts[place + 1]];
  const [at, until] = [from, to].map((moment) => (moment ? (readMoment(moment) ?? Number.NaN) : undefined));
  if (Number.isNaN(at) || Number.isNaN(until) || parts.length > (place < 0 ? 2 : 3)) return undefined;
  if (place < 0) return at && until && until > at ? { times, at, ms: until - at } : undefined;
  return mayRepeat(every) ? { times, ...every, at, until } : undefined;
}

const CRON = /^(?:[\d*?,/-]+ ){2}[\w*?,/#-]+(?: [\w*?,/#-]+){2,4}$/;

/** A duration, a date or a cycle, whichever of them the text is. A cron expression is only told by its form here. */
export function readTimer(given: string): Timer | undefined {
  // Camunda 8 writes a value as an expression.
  const text = given.trim().replace(/^=?\s*(?:(?:duration|date and time|date)\("(.*)"\)|@?"(.*)")$/, '$1$2');
  if (text.length > 200) return undefined;
  const [, count, rest] = /^R(-1|\d*)\/(.+)$/i.exec(text) ?? [];
  if (rest) return readCycle(count ?? '', rest.split(/\/(?![^[]*])/));
  const [at, words] = [readMoment(text), plainWords(text)];
  if (at !== undefined) return { at };
  const every = REPEATED.test(words) ? everydayDuration(words.replace(REPEATED, ' ')) : undefined;
  if (mayRepeat(every)) return { times: 'endless', ...every };
  return readDuration(text) ?? (CRON.test(words) ? { times: 'endless', cron: words.toUpperCase() } : undefined);
}
