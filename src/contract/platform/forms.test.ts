import { expect, test } from 'vitest';
import { type FormField, lineOfField, readForm, valueOf, valueText } from './forms.ts';

const UPLOAD = '3f2b8c1e-0000-4000-8000-000000000001';
const field = (type: FormField['type']): FormField => ({ name: 'Field', type, isOptional: false });

test.for([
  ['number', '1,650,000', 1_650_000],
  ['number', '１２００', 1200],
  ['number', '-007.50', -7.5],
  ['number', 1e-7, 1e-7],
  ['number', '9007199254740991', Number.MAX_SAFE_INTEGER],
  ['number', '9007199254740993', undefined],
  ['number', 1e21, undefined],
  ['number', '0.12345678901234567891', undefined],
  ['number', '3,5', undefined],
  ['number', '0,500', undefined],
  ['date', '2026. 1. 5.', '2026-01-05'],
  ['date', '2026年1月5日', '2026-01-05'],
  ['date', '2026-02-30', undefined],
  ['date', '01/02/2026', undefined],
  ['yes/no', '아니요', false],
  ['file', UPLOAD, UPLOAD],
  ['file', 'receipt.jpg', undefined],
] as const)('a field of %s reads %s as %s', ([type, given, value]) => {
  expect(valueOf(field(type), given)).toBe(value);
});

test('a value is written as people read it, and none of its digits is lost', () => {
  const values = [1_650_000, 0.123456, true, '2026-01-05', `${UPLOAD}/a.jpg\n${UPLOAD}/b c.pdf`, UPLOAD];
  expect(values.map((value) => valueText(value, 'en'))).toEqual([
    '1,650,000',
    '0.123456',
    'Yes',
    'Jan 5, 2026',
    'a.jpg, b c.pdf',
    UPLOAD,
  ]);
  expect([valueText(false, 'ko'), valueText('2026-01-05', 'ko')]).toEqual(['아니요', '2026년 1월 5일']);
  expect(valueText('2026-01-05', 'ko', field('text'))).toBe('2026-01-05');
});

test('a field is read back from its line', () => {
  const fields: FormField[] = [
    { name: 'Paid?', type: 'yes/no', isOptional: false },
    { name: 'Receipt', type: 'file', isOptional: true },
    { name: 'Only', type: 'choice', choices: ['date'], isOptional: true },
    { name: 'Mood', type: 'choice', choices: ['sure', 'why?'], isOptional: false },
  ];
  expect(readForm(fields.map(lineOfField).join('\n'))).toEqual({ fields, faults: [] });
});
