import { type Phrase, say } from '../../../../contract/platform/languages.ts';
import { defineProblems } from '../../../platform/errors.ts';
import type { Job } from '../../runs/index.ts';

/** What an instance asks where its diagram leaves something open. */
const PHRASES = {
  whichStart: {
    en: 'How does this one begin?',
    ko: '이번 건은 어떻게 시작되나요?',
    ja: '今回はどのように始まりますか？',
    zh: '这一次如何开始？',
  },
  whichWays: {
    en: 'Which of these apply? Choose all that do.',
    ko: '해당하는 것을 모두 고르세요.',
    ja: '当てはまるものをすべて選んでください。',
    zh: '请选择所有适用的项。',
  },
  whichWay: {
    en: 'Which way does it go on?',
    ko: '어느 쪽으로 진행할까요?',
    ja: 'どちらに進めますか？',
    zh: '接下来走哪条路径？',
  },
  answersDiffer: {
    en: 'The answers differ. Which way does it go on?',
    ko: '답변이 서로 다릅니다. 어느 쪽으로 진행할까요?',
    ja: '回答が分かれています。どちらに進めますか？',
    zh: '各方的回答不一致。接下来走哪条路径？',
  },
  howOften: {
    en: 'How many times is this to be done? Give a whole number up to {count}.',
    ko: '몇 번 해야 하나요? {count} 이하의 정수를 입력하세요.',
    ja: '何回行いますか？ {count} 以下の整数を入力してください。',
    zh: '需要执行多少次？请输入不超过 {count} 的整数。',
  },
  times: { en: 'Times', ko: '횟수', ja: '回数', zh: '次数' },
  isNeeded: {
    en: 'Is this to be done?',
    ko: '이 단계를 해야 하나요?',
    ja: 'このステップを行いますか？',
    zh: '需要执行此步骤吗？',
  },
  isNeededAgain: {
    en: 'Is this to be done once more?',
    ko: '이 단계를 한 번 더 해야 하나요?',
    ja: 'このステップをもう一度行いますか？',
    zh: '需要再执行一次此步骤吗？',
  },
  isEnough: {
    en: '{ended} of {of} are done. Is that enough?',
    ko: '{of}번 중 {ended}번이 끝났습니다. 이것으로 충분한가요?',
    ja: '{of} 回中 {ended} 回が終わりました。これで十分ですか？',
    zh: '已完成 {ended}/{of} 次。是否足够？',
  },
  goOn: { en: 'Go on', ko: '다음으로', ja: '次へ進む', zh: '继续' },
  doIt: { en: 'Do it', ko: '실행', ja: '行う', zh: '执行' },
  doTheRest: { en: 'Do the rest', ko: '나머지도 실행', ja: '残りも行う', zh: '执行其余部分' },
  round: { en: 'Round', ko: '회차', ja: '回', zh: '轮次' },
  hasArrived: { en: 'It has arrived', ko: '도착함', ja: '届きました', zh: '已收到' },
  hasHappened: { en: 'It has happened', ko: '발생함', ja: '発生しました', zh: '已发生' },
  willNot: { en: 'It will not come', ko: '오지 않음', ja: '来ません', zh: '不会发生' },
  sayWhen: {
    en: 'The process waits for this. Say when it has come.',
    ko: '프로세스가 이것을 기다리고 있습니다. 오면 알려 주세요.',
    ja: 'プロセスはこれを待っています。来たら知らせてください。',
    zh: '流程正在等待此事件。发生后请告知。',
  },
  noCause: {
    en: 'The process waits for this, but none of its steps will bring it any more. Has it come another way?',
    ko: '프로세스가 이것을 기다리지만, 이제 이를 보낼 단계가 없습니다. 다른 경로로 왔나요?',
    ja: 'プロセスはこれを待っていますが、これを送るステップはもうありません。別の方法で来ましたか？',
    zh: '流程正在等待此事件，但已没有步骤会触发它。它是否已通过其他方式发生？',
  },
  before: { en: 'Before “{name}”', ko: '“{name}” 앞', ja: '「{name}」の前', zh: '在“{name}”之前' },
  uncaught: {
    en: 'Nothing in the process deals with this, so it ended here.',
    ko: '프로세스에 이를 처리하는 단계가 없어 여기서 끝났습니다.',
    ja: 'プロセスにこれを扱うステップがないため、ここで終了しました。',
    zh: '流程中没有处理此情况的步骤，因此在此结束。',
  },
  goOnWithout: {
    en: 'This waits for a path that was not taken. Go on without it?',
    ko: '지나가지 않은 경로를 기다리고 있습니다. 그 경로 없이 진행할까요?',
    ja: '通らなかった経路を待っています。その経路なしで進めますか？',
    zh: '此处在等待一条未经过的路径。是否不再等待并继续？',
  },
} satisfies Record<string, Phrase>;

export const phrase = (job: Job, name: keyof typeof PHRASES, values?: Record<string, string | number>) =>
  say(PHRASES[name], job.setup.language, values);

export const eventProblems = defineProblems({
  notAwaited: {
    status: 409,
    en: 'This instance is not waiting for “{name}” now.',
    ko: '이 인스턴스는 지금 “{name}”을(를) 기다리고 있지 않습니다.',
    ja: 'このインスタンスは今「{name}」を待っていません。',
    zh: '此实例当前没有在等待“{name}”。',
  },
  noneAwaits: {
    status: 409,
    en: 'No instance is waiting for the signal “{name}” now. A message needs the instance that it is for.',
    ko: '지금 “{name}” 신호를 기다리는 인스턴스가 없습니다. 메시지는 받을 인스턴스를 지정해야 합니다.',
    ja: '今、シグナル「{name}」を待っているインスタンスはありません。メッセージには宛先のインスタンスが必要です。',
    zh: '当前没有实例在等待信号“{name}”。消息需要指定接收它的实例。',
  },
  isOver: {
    status: 409,
    en: 'The process no longer waits for that.',
    ko: '프로세스가 더 이상 그것을 기다리지 않습니다.',
    ja: 'プロセスはもうそれを待っていません。',
    zh: '流程已不再等待该事件。',
  },
  anothersToReport: {
    status: 403,
    en: 'Only the person who has this step can report that.',
    ko: '이 단계의 담당자만 알릴 수 있습니다.',
    ja: 'このステップの担当者だけが知らせることができます。',
    zh: '只有此步骤的负责人才能报告该事件。',
  },
});
