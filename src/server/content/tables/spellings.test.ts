import * as fc from 'fast-check';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { readFields } from './fields.ts';
import { OpenQuestion } from './question.ts';

const two = (number) => String(number).padStart(2, '0');
const LANGUAGES = [
  {
    encoding: 'cp949',
    names: ['사용 내역', '사용한 날짜', '금액', '지급 여부'],
    word: '점심 식사',
    total: '합계',
    truths: ['아니요', '예'],
    unit: '원',
  },
  {
    encoding: 'shift_jis',
    names: ['内容', '利用した日', '金額', '支払い済み'],
    word: 'お弁当',
    total: '合計',
    truths: ['×', '○'],
    unit: '円',
  },
  {
    encoding: 'gb18030',
    names: ['费用说明', '发生日期', '金额', '是否支付'],
    word: '办公用品',
    total: '合计',
    truths: ['否', '是'],
    unit: '元',
  },
  {
    encoding: 'big5',
    names: ['費用說明', '發生日期', '金額', '是否支付'],
    word: '辦公用品',
    total: '總計',
    truths: ['否', '是'],
    unit: '元',
  },
  {
    encoding: 'windows-1252',
    names: ['What', 'Day', 'Amount', 'Paid'],
    word: 'Café',
    total: 'Total',
    truths: ['No', 'Yes'],
    unit: ' €',
  },
];
const DATES = [
  { spell: (y, m, d) => `${y}-${two(m)}-${two(d)}` },
  { spell: (y, m, d) => `${y}. ${m}. ${d}.` },
  { spell: (y, m, d) => `${two(d)}.${two(m)}.${y}`, dates: 'dmy' },
  { spell: (y, m, d) => `${m}/${d}/${two(y % 100)}`, dates: 'mdy', years: 'last' },
  { spell: (y, m, d) => `${two(y % 100)}-${two(m)}-${two(d)}`, years: 'first' },
];
const NUMBERS = [
  { locale: 'en', decimal: 'point' },
  { locale: 'de', decimal: 'comma' },
];

const row = fc.tuple(
  fc.string({ unit: fc.constantFrom('a', '7', ' ', ',', ';', '"', '\n', '|'), maxLength: 6 }),
  fc
    .date({ min: new Date('1990'), max: new Date('2040'), noInvalidDate: true })
    .map((day) => day.toJSON().slice(0, 10)),
  fc.integer({ min: -9_999_999, max: 9_999_999 }).map((cents) => cents / 100),
  fc.boolean(),
);
const saving = fc.record({
  language: fc.constantFrom(...LANGUAGES),
  unicode: fc.constantFrom(undefined, 'utf-8', 'utf-16le'),
  date: fc.constantFrom(...DATES),
  number: fc.constantFrom(...NUMBERS),
  delimiter: fc.constantFrom(',', ';', '\t'),
  lineEnd: fc.constantFrom('\n', '\r\n', '\r'),
  extras: fc.subarray(['sep', 'title', 'gap', 'total', 'unit', 'mark']),
  pieceBytes: fc.constantFrom(7, 64, 1e6),
});

function saved(rows, { language, unicode, date, number, delimiter, lineEnd, extras }) {
  const only = (extra, ...lines) => (extras.includes(extra) ? lines : []);
  const quoted = (cell) => (/["\n]/.test(cell) || cell.includes(delimiter) ? `"${cell.replaceAll('"', '""')}"` : cell);
  const body = rows.flatMap(([what, day, amount, isPaid]) => [
    [
      what,
      date.spell(...day.split('-').map(Number)),
      amount.toLocaleString(number.locale, { minimumFractionDigits: 2 }) + only('unit', language.unit),
      language.truths[Number(isPaid)],
    ],
    ...only('gap', ['', '', '', '']),
  ]);
  const lines = [
    ...only('title', ['Costs, by day'], []),
    language.names,
    ...body,
    ...only('total', [language.total, '', '1', '']),
  ];
  const text = [...only('sep', `sep=${delimiter}`), ...lines.map((cells) => cells.map(quoted).join(delimiter))].join(
    lineEnd,
  );
  return iconv.encode(text, unicode ?? language.encoding, {
    addBOM: unicode === 'utf-16le' || extras.includes('mark'),
  });
}

test('however a table is saved, it gives its own rows, after at most one question of each kind', async () => {
  const property = fc.asyncProperty(fc.array(row, { minLength: 1, maxLength: 8 }), saving, async (made, how) => {
    const rows = made.map(([text, ...rest]) => [`${how.language.word}${text}.`, ...rest]);
    const [bytes, answers, truth] = [saved(rows, how), {}, { ...how.language, ...how.date, ...how.number }];
    const pieces = Array.from({ length: Math.ceil(bytes.length / how.pieceBytes) }, (_, at) =>
      bytes.subarray(at * how.pieceBytes, (at + 1) * how.pieceBytes),
    );
    const fields = ['text', 'date', 'number', 'yes/no'].map((kind, at) => ({
      name: truth.names[at],
      kind,
      isRequired: true,
    }));
    const read = () =>
      readFields({ name: 'in.csv', bytes: () => pieces }, { fields, answers, mostRows: 10 }).catch((error) => {
        const about = error instanceof OpenQuestion ? error.question.about : undefined;
        if (!about || about in answers) throw error;
        answers[about] = about === 'cross' ? 'no' : truth[about];
        return read();
      });
    expect((await read()).rows.map(({ values }) => values)).toEqual(rows);
  });
  await fc.assert(property, { numRuns: 300 });
});
