import { expect, test } from 'vitest';
import { isApproval, refusalsOf } from '../../../../contract/automation/person-steps.ts';
import { readForm } from '../../../../contract/platform/forms.ts';
import { LANGUAGES } from '../../../../contract/platform/languages.ts';
import { dueAtOf, lengthOf, lengthText, nextReminder } from '../approvals/due-dates.ts';
import { conditionText } from '../conditions/condition-text.ts';
import { outlineText } from './outline-text.ts';
import { Outline } from './outline.ts';

const { fields } = readForm('Amount: number\nDays: number\nKind: travel | meals\nUrgent: yes/no\nTrip day: date\nNote');

test.for([
  ['Amount > 1000000', 'Amount is more than 1,000,000'],
  ['Amount >= 1,500 && Kind == "travel"', 'Amount is at least 1,500 and Kind is “travel”'],
  ['1000 < Amount <= 5000', 'Amount is more than 1,000 and Amount is at most 5,000'],
  ['Amount between 1 and 2', 'Amount is at least 1 and Amount is at most 2'],
  ['Amount / Days < 100.5 or not(Urgent)', 'Amount ÷ Days is less than 100.5 or Urgent is “No”'],
  ['Kind in ("travel", "meals") and Urgent', 'Kind is “travel” or “meals” and Urgent is “Yes”'],
  ['Urgent = true', 'Urgent is “Yes”'],
  [
    'Trip day < today() or Trip day >= date("2026-01-05")',
    'Trip day is before today or Trip day is Jan 5, 2026 or later',
  ],
  ['Note != null and contains(Note, "this and #1")', 'Note is not empty and Note contains “this and #1”'],
] as const)('the condition %s is put in words', ([condition, words]) => {
  expect(conditionText(condition, fields, 'en')).toBe(words);
});

test('an outline is confirmed without the syntax of its forms, conditions and durations', () => {
  const review = {
    name: '검토',
    reviewers: ['재무팀', '법무팀'],
    onlyIf: '금액 > 1000000',
    due: 'P3D',
    remindEvery: 'PT36H',
  };
  const steps = [{ ...review, decision: { accept: '승인', reject: '반려' } }];
  const form = ['금액: number', '영수증: file?', '종류: 출장 | 식대'];
  expect(outlineText(Outline.parse({ name: '경비', language: 'ko', form, steps })).split(/\s*\n\s*/)).toEqual([
    '### 경비',
    '신청하는 사람이 입력할 내용:',
    '- 금액 (숫자)',
    '- 영수증 (사진 또는 파일, 비워 둘 수 있음)',
    '- 종류 (출장 또는 식대)',
    '1. **검토** · 재무팀 및 법무팀',
    '조건: 금액 1,000,000 초과',
    '동시에 요청하며, 모두 동의해야 함',
    '“승인”: 계속, “반려”: 프로세스 종료',
    '신청한 사람 본인은 할 수 없음',
    '기한: 3일 이내, 기한이 되면 알림',
    '처리할 때까지 1일 12시간마다 다시 알림',
  ]);
});

test.for([
  [true, 'Approve request', {}],
  [true, 'Second signature', { role: 'Director' }],
  [true, '팀장 결재', {}],
  [true, '申請を承認する', {}],
  [true, '经理审批', {}],
  [true, 'Look at it', { role: 'Manager', choices: ['Go', 'Stop'] }],
  [true, 'Check the claim', { choices: ['Yes', 'No'] }],
  [true, 'Legal', { form: readForm('Approved: yes/no').fields, role: 'Sales' }],
  [true, 'Pay', { settings: { approval: 'true' } }],
  [false, 'Approve', { settings: { approval: 'false' } }],
  [false, 'Enter receipts', { role: 'Sales' }],
  [false, 'Submit for approval', {}],
  [false, '결재 상신', {}],
  [false, '提交审批', {}],
  [false, 'Design the poster', {}],
  [false, 'Review the answer', { role: 'Employee', choices: ['Try again', 'Withdraw'] }],
  [false, 'Choose a hotel', { role: 'Sales', choices: ['Near', 'Far'] }],
  [false, 'Copy, sign, and scan documents', { role: 'Sales' }],
  [false, '서류 서명 및 스캔', {}],
  [false, 'Get signature on contract and notify the department', {}],
  [false, 'Is approval needed?', { role: 'Sales', choices: ['Yes', 'No'] }],
  [false, '출장 정보 입력', { choices: ['국내', '해외'] }],
  [true, 'Sign the contract', {}],
  [true, 'Read and approve', {}],
  [true, '승인 및 통보', {}],
  [true, '承認して通知', {}],
  [true, '填写意见并审批', {}],
  [true, '申请审批', { role: '经理', choices: ['是', '否'] }],
  [true, 'Activity_0x1', { choices: ['OK', 'NG'] }],
  [true, '팀장님', { choices: ['예', '아니요'] }],
] as const)('it is %s that "%s" is an approval', ([expected, title, work]) => {
  const choices = 'choices' in work ? [...work.choices] : [];
  expect(isApproval(title, { form: [], ...work, choices }, 'Sales')).toBe(expected);
});

test('the answers that reject are told from those that accept', () => {
  const refusing = (choices: string[], form = '') => refusalsOf({ choices, form: readForm(form).fields });
  expect(refusing(['Approved', 'Not approved'])).toEqual([{ value: 'Not approved' }]);
  expect(refusing(['보류', '승인'])).toEqual([{ value: '보류' }]);
  expect(refusing(['Near', 'Far'], 'Urgent: yes/no')).toEqual([]);
  expect(refusing([], 'Approved: yes/no')).toEqual([{ field: 'Approved', value: false }]);
});

test('reminders fall before the due time, at it and after it, and come to an end', () => {
  const next = (after: number, dueAt?: number) => nextReminder({ begun: 0, before: 30, every: 50 }, dueAt, after);
  expect([0, 70, 100, 420, 1600].map((after) => next(after, 100))).toEqual([70, 100, 150, 450, undefined]);
  expect(next(0)).toBe(50);
  expect(dueAtOf({ due: 'Trip day' }, 0, [['Trip day', '2026-01-05']])).toBe(
    new Date(2026, 0, 5, 23, 59, 59).getTime(),
  );
  expect([dueAtOf({ due: 'Trip day' }, 5, []), dueAtOf({ due: '2일' }, 5, [])]).toEqual([undefined, 172_800_005]);
});

test.for(LANGUAGES)('a length of time in the words of %s is read back as the same length', (language) => {
  const lengths = ['P2M', 'P2W', 'P1DT1H1M1S', 'PT0.5S', 'P1200D'];
  expect(lengths.map((text) => lengthOf(lengthText(text, language)))).toEqual(lengths.map(lengthOf));
});
