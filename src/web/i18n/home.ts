import { catalogue } from './catalogue.ts';

export const t = catalogue({
  allInstances: {
    en: 'See all instances, by process',
    ko: '프로세스별로 모든 인스턴스 보기',
    ja: 'プロセスごとにすべてのインスタンスを見る',
    zh: '按流程查看所有实例',
  },
  home: { en: 'Home', ko: '홈', ja: 'ホーム', zh: '首页' },
  welcome: {
    en: 'Welcome to Madang',
    ko: 'Madang에 오신 것을 환영합니다',
    ja: 'Madang へようこそ',
    zh: '欢迎使用 Madang',
  },
  welcomeText: {
    en: 'Add a folder to start working in it with an agent. Conversations that you begin in a terminal appear here by themselves.',
    ko: '폴더를 추가하고 에이전트와 작업을 시작하세요. 터미널에서 시작한 대화도 이곳에 자동으로 나타납니다.',
    ja: 'フォルダーを追加して、エージェントと作業を始めましょう。ターミナルで始めた会話も自動でここに表示されます。',
    zh: '添加一个文件夹，开始与智能体协作。在终端中开始的对话也会自动出现在这里。',
  },
  nothingWaits: {
    en: 'Nothing is waiting for you.',
    ko: '기다리는 일이 없습니다.',
    ja: '対応が必要なものはありません。',
    zh: '没有需要你处理的事项。',
  },
  running: { en: 'Running', ko: '실행 중', ja: '実行中', zh: '运行中' },
  start: { en: 'Start a conversation', ko: '대화 시작', ja: '会話を始める', zh: '开始对话' },
  recent: { en: 'Recent', ko: '최근 대화', ja: '最近の会話', zh: '最近' },
  nothingWaitsHere: {
    en: 'Nothing on this server, but something on another.',
    ko: '이 서버에는 없지만 다른 서버에 확인할 일이 있습니다.',
    ja: 'このサーバーにはありませんが、ほかのサーバーにあります。',
    zh: '本服务器上没有，但其他服务器上有。',
  },
  askAssistant: { en: 'Ask the assistant', ko: '어시스턴트에게 묻기', ja: 'アシスタントに聞く', zh: '询问助手' },
  welcomeMember: {
    en: 'Ask the assistant for a document, start a process, or open a shared folder.',
    ko: '어시스턴트에게 문서를 부탁하거나, 프로세스를 시작하거나, 공유 폴더를 열어 보세요.',
    ja: 'アシスタントに文書を頼んだり、プロセスを始めたり、共有フォルダーを開いたりできます。',
    zh: '请助手起草文档、启动流程，或打开共享文件夹。',
  },
  welcomeViewer: {
    en: 'What others share with you shows here and under Folders.',
    ko: '다른 사람이 공유한 내용이 여기와 공유 폴더에 나타납니다.',
    ja: '共有されたものは、ここと共有フォルダーに表示されます。',
    zh: '他人与你共享的内容会显示在这里和共享文件夹中。',
  },
  begin: { en: 'Begin', ko: '시작하기', ja: 'はじめる', zh: '开始' },
  ready: { en: 'Ready to review', ko: '검토 대기', ja: 'レビュー待ち', zh: '待审阅' },
});
