import { catalogue } from './catalogue.ts';

export const t = catalogue({
  conversation: { en: 'Conversation', ko: '대화', ja: '会話', zh: '对话' },
  you: { en: 'You', ko: '나', ja: 'あなた', zh: '你' },
  agent: { en: 'Agent', ko: '에이전트', ja: 'エージェント', zh: '智能体' },
  whatToDo: {
    en: 'What should be done in {name}?',
    ko: '{name}에서 무엇을 할까요?',
    ja: '{name} で何をしますか？',
    zh: '要在 {name} 中做什么？',
  },
  earlier: { en: 'Show earlier messages', ko: '이전 메시지 보기', ja: '以前のメッセージを表示', zh: '显示更早的消息' },
  toEnd: { en: 'Go to the latest message', ko: '최신 메시지로 이동', ja: '最新のメッセージへ', zh: '转到最新消息' },
  thinking: { en: 'Thinking', ko: '생각', ja: '思考', zh: '思考' },
  compacted: {
    en: 'Earlier turns were summarised',
    ko: '이전 대화를 요약했습니다',
    ja: '以前のやり取りを要約しました',
    zh: '已总结较早的对话',
  },
  stopped: { en: 'Stopped', ko: '중지됨', ja: '停止しました', zh: '已停止' },
  stopping: { en: 'Stopping…', ko: '중지하는 중…', ja: '停止しています…', zh: '正在停止…' },
  compacting: {
    en: 'Summarising earlier turns…',
    ko: '이전 대화를 요약하는 중…',
    ja: '以前のやり取りを要約しています…',
    zh: '正在总结较早的对话…',
  },
  retrying: {
    en: '{cause}. Trying again ({attempt} of {max})…',
    ko: '{cause}. 다시 시도하는 중({attempt}/{max})…',
    ja: '{cause}。再試行しています（{attempt}/{max}）…',
    zh: '{cause}。正在重试（{attempt}/{max}）…',
  },
  subagentsWork: {
    en: 'A subagent is working',
    ko: '서브에이전트가 작업 중',
    ja: 'サブエージェントが作業中',
    zh: '子智能体正在工作',
  },
  busyInTerminal: {
    en: 'This conversation is running in a terminal. What you send waits until that turn ends.',
    ko: '이 대화는 터미널에서 실행 중입니다. 보낸 메시지는 그 턴이 끝날 때까지 기다립니다.',
    ja: 'この会話はターミナルで実行中です。送信した内容はそのターンが終わるまで待機します。',
    zh: '此对话正在终端中运行。你发送的内容会等到该轮结束。',
  },
  openInTerminal: {
    en: 'This conversation is also open in a terminal, which will not see what is said here until you resume it there.',
    ko: '이 대화는 터미널에도 열려 있습니다. 터미널에서 다시 재개하기 전에는 여기서 나눈 내용이 보이지 않습니다.',
    ja: 'この会話はターミナルでも開いています。そちらで再開し直すまで、ここでのやり取りは反映されません。',
    zh: '此对话也在终端中打开。在那里重新恢复之前，终端看不到这里的内容。',
  },
  moreRequests: {
    en: '{count} requests are waiting',
    ko: '요청 {count}개가 기다리고 있습니다',
    ja: '{count} 件のリクエストが待機中です',
    zh: '有 {count} 个请求在等待',
  },
  later: { en: 'Show later messages', ko: '이후 메시지 보기', ja: '以降のメッセージを表示', zh: '显示更晚的消息' },
  unanswered: {
    en: 'This got no answer.',
    ko: '이 메시지는 답을 받지 못했습니다.',
    ja: 'このメッセージには回答がありませんでした。',
    zh: '这条消息没有得到回答。',
  },
  whatHere: {
    en: 'What should be done here?',
    ko: '여기서 무엇을 할까요?',
    ja: 'ここで何をしますか？',
    zh: '要在这里做什么？',
  },
});
