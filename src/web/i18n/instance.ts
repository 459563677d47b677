import { catalogue } from './catalogue.ts';

export const t = catalogue({
  meanwhile: {
    en: 'What may happen meanwhile',
    ko: '그동안 일어날 수 있는 일',
    ja: 'この間に起こりうること',
    zh: '期间可能发生的事',
  },
  report: { en: 'Report', ko: '알리기', ja: '知らせる', zh: '报告' },
  reportThis: { en: 'Report: {name}', ko: '알리기: {name}', ja: '知らせる: {name}', zh: '报告：{name}' },
  ifItHappens: {
    en: 'Or report that this has happened:',
    ko: '또는 이런 일이 생겼다면 알리세요:',
    ja: 'または、次のことが起きたら知らせてください:',
    zh: '或者报告发生了以下情况：',
  },
  interrupts: {
    en: 'This stops the work that it interrupts, and the process goes another way.',
    ko: '진행 중인 작업이 중단되고, 프로세스가 다른 경로로 진행됩니다.',
    ja: '進行中の作業は中断され、プロセスは別の経路に進みます。',
    zh: '进行中的工作将被中断，流程会转入另一条路径。',
  },
  during: { en: 'During “{name}”', ko: '“{name}” 도중', ja: '「{name}」の間', zh: '在“{name}”期间' },
  interrupted: { en: 'Interrupted', ko: '중단됨', ja: '中断されました', zh: '已中断' },
  round: { en: 'Round {number}', ko: '{number}회차', ja: '{number} 回目', zh: '第 {number} 轮' },
  step: { en: 'Step', ko: '단계', ja: 'ステップ', zh: '步骤' },
  decision: { en: 'Decision', ko: '결정', ja: '判断', zh: '决定' },
  timer: { en: 'Timer', ko: '타이머', ja: 'タイマー', zh: '定时器' },
  message: { en: 'Message', ko: '메시지', ja: 'メッセージ', zh: '消息' },
  signal: { en: 'Signal', ko: '신호', ja: 'シグナル', zh: '信号' },
  condition: { en: 'Condition', ko: '조건', ja: '条件', zh: '条件' },
  error: { en: 'Error', ko: '오류', ja: 'エラー', zh: '错误' },
  escalation: { en: 'Escalation', ko: '상위 보고', ja: 'エスカレーション', zh: '上报' },
  cancel: { en: 'Cancellation', ko: '취소', ja: '取り消し', zh: '取消' },
  compensation: { en: 'Taking back', ko: '되돌리기', ja: '巻き戻し', zh: '撤销' },
  terminate: { en: 'Early end', ko: '즉시 종료', ja: '強制終了', zh: '提前结束' },
});
