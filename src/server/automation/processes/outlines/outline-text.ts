import { type FormField, kindText } from '../../../../contract/platform/forms.ts';
import { type Language, type Phrase, say } from '../../../../contract/platform/languages.ts';
import { lengthText } from '../approvals/due-dates.ts';
import { conditionText } from '../conditions/condition-text.ts';
import { type Outline, type OutlineStep, fieldsOfLines, fieldsOfOutline, settingsOfStep } from './outline.ts';

const WORDS = {
  agent: { en: 'an agent', ko: '에이전트', ja: 'エージェント', zh: '智能体' },
  wait: { en: 'waits {value}', ko: '{value} 대기', ja: '{value} 待機', zh: '等待 {value}' },
  opening: {
    en: 'Whoever starts it fills in:',
    ko: '신청하는 사람이 입력할 내용:',
    ja: '申請する人が入力する内容:',
    zh: '发起人需要填写：',
  },
  form: { en: 'Fills in: {value}', ko: '입력할 내용: {value}', ja: '入力する内容: {value}', zh: '需要填写：{value}' },
  optional: {
    en: '{value}, may be left empty',
    ko: '{value}, 비워 둘 수 있음',
    ja: '{value}、空欄でも可',
    zh: '{value}，可不填',
  },
  after: { en: 'After: {value}', ko: '선행 단계: {value}', ja: '前のステップ: {value}', zh: '前置步骤：{value}' },
  first: { en: 'From the start', ko: '시작과 함께', ja: '開始と同時', zh: '从开始起' },
  onlyIf: { en: 'Only if {value}', ko: '조건: {value}', ja: '条件: {value}', zh: '条件：{value}' },
  together: {
    en: 'They are asked at the same time, and all must agree',
    ko: '동시에 요청하며, 모두 동의해야 함',
    ja: '同時に依頼し、全員の同意が必要',
    zh: '同时送审，须全部同意',
  },
  approval: {
    en: 'Whoever made the request cannot do this step',
    ko: '신청한 사람 본인은 할 수 없음',
    ja: '申請した本人は行えない',
    zh: '申请人本人不能办理',
  },
  dueIn: {
    en: 'Due within {value}, with a reminder then',
    ko: '기한: {value} 이내, 기한이 되면 알림',
    ja: '期限: {value}以内、期限にリマインダー',
    zh: '期限：{value}内，到期时提醒',
  },
  dueOn: {
    en: 'Due on the day in “{value}”, with a reminder then',
    ko: '기한: “{value}”에 적은 날까지, 기한이 되면 알림',
    ja: '期限: 「{value}」の日まで、期限にリマインダー',
    zh: '期限：“{value}”当天，到期时提醒',
  },
  before: {
    en: 'A reminder {value} before it is due',
    ko: '기한 {value} 전에 미리 알림',
    ja: '期限の{value}前にリマインダー',
    zh: '到期前{value}提醒',
  },
  every: {
    en: 'Reminders {value} apart until it is done',
    ko: '처리할 때까지 {value}마다 다시 알림',
    ja: '完了するまで{value}ごとにリマインダー',
    zh: '完成前每{value}提醒一次',
  },
  back: {
    en: '“{accept}” goes on, and “{reject}” goes back to {backTo}',
    ko: '“{accept}”: 계속, “{reject}”: {backTo} 단계로 돌아감',
    ja: '「{accept}」で先へ進み、「{reject}」で {backTo} に戻る',
    zh: '“{accept}”则继续，“{reject}”则退回 {backTo}',
  },
  end: {
    en: '“{accept}” goes on, and “{reject}” ends the process',
    ko: '“{accept}”: 계속, “{reject}”: 프로세스 종료',
    ja: '「{accept}」で先へ進み、「{reject}」でプロセスを終了',
    zh: '“{accept}”则继续，“{reject}”则结束流程',
  },
} satisfies Record<string, Phrase>;

function fieldText(field: FormField, language: Language): string {
  const kind = kindText(field, language);
  const value = field.choices ? kind : kind.toLowerCase();
  return `${field.name} (${field.isOptional ? say(WORDS.optional, language, { value }) : value})`;
}

function stepText(step: OutlineStep, outline: Outline): string[] {
  const { role, reviewers, wait, after, onlyIf, decision, instructions, due } = step;
  const [{ language }, fields] = [outline, fieldsOfOutline(outline)];
  const worded = (word: keyof typeof WORDS, value?: string) => value && say(WORDS[word], language, { value });
  const who = reviewers ? new Intl.ListFormat(language).format(reviewers) : role;
  const form = fieldsOfLines(step.form).map((field) => fieldText(field, language));
  const ofPeople = [
    settingsOfStep(step, outline).approval === 'true' && say(WORDS.approval, language),
    fields.some(({ name }) => name === due) ? worded('dueOn', due) : worded('dueIn', lengthText(due, language)),
    due && worded('before', lengthText(step.remindBefore, language)),
    worded('every', lengthText(step.remindEvery, language)),
  ];
  const facts = [
    `**${step.name}** · ${worded('wait', lengthText(wait, language)) || who || say(WORDS.agent, language)}`,
    after && (worded('after', after.join(', ')) || say(WORDS.first, language)),
    onlyIf && worded('onlyIf', conditionText(onlyIf, fields, language)),
    reviewers && say(WORDS.together, language),
    instructions,
    worded('form', form.join('; ')),
    decision && say(decision.backTo ? WORDS.back : WORDS.end, language, decision),
    ...(who && !wait ? ofPeople : []),
  ];
  return facts.flatMap((fact) => (fact ? fact.replace(/\s+/g, ' ') : []));
}

/** In Markdown, and in words that need no knowledge of forms, conditions or durations as they are stored. */
export function outlineText(outline: Outline): string {
  const { name, language, form, steps } = outline;
  const fields = fieldsOfLines(form).map((field) => `- ${fieldText(field, language)}`);
  const lines = steps.map((step, index) => `${index + 1}. ${stepText(step, outline).join('  \n    ')}`);
  const opening = fields.length > 0 ? [say(WORDS.opening, language), fields.join('\n')] : [];
  return [`### ${name}`, ...opening, lines.join('\n')].join('\n\n');
}
