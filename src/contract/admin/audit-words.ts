import type { AuditEntry } from '../platform/audit.ts';
import { type Language, type Phrase, say } from '../platform/languages.ts';

/** The routes whose use goes into the audit log. */
export const LOGGED_ROUTES: Record<string, Phrase> = {
  'POST /api/process/holder': {
    en: 'Who has a role in a process',
    ko: '프로세스 역할의 담당자',
    ja: 'プロセスの役割の担当者',
    zh: '流程角色的负责人',
  },
  'POST /api/ws/project': { en: 'Added a project', ko: '프로젝트 추가', ja: 'プロジェクトを追加', zh: '添加项目' },
  'PATCH /api/ws/project': {
    en: 'A project’s trust',
    ko: '프로젝트 신뢰 설정',
    ja: 'プロジェクトの信頼設定',
    zh: '项目的信任设置',
  },
  'POST /api/ws/project/move': { en: 'Moved a project', ko: '프로젝트 이동', ja: 'プロジェクトを移動', zh: '移动项目' },
  'DELETE /api/ws/project': { en: 'Removed a project', ko: '프로젝트 삭제', ja: 'プロジェクトを削除', zh: '移除项目' },
  'POST /api/agent': { en: 'Added an agent', ko: '에이전트 추가', ja: 'エージェントを追加', zh: '添加智能体' },
  'DELETE /api/agent': { en: 'Removed an agent', ko: '에이전트 삭제', ja: 'エージェントを削除', zh: '移除智能体' },
  'PATCH /api/policy': {
    en: 'Chose a permission preset',
    ko: '권한 프리셋 선택',
    ja: '権限プリセットを選択',
    zh: '选择权限预设',
  },
  'POST /api/policy/rule': {
    en: 'Saved a permission rule',
    ko: '권한 규칙 저장',
    ja: '権限ルールを保存',
    zh: '保存权限规则',
  },
  'DELETE /api/policy/rule': {
    en: 'Removed a permission rule',
    ko: '권한 규칙 삭제',
    ja: '権限ルールを削除',
    zh: '移除权限规则',
  },
  'POST /api/live': { en: 'Live mode', ko: '라이브 모드', ja: 'ライブモード', zh: '实时模式' },
  'POST /api/terminal': { en: 'Opened a terminal', ko: '터미널 열기', ja: 'ターミナルを開いた', zh: '打开终端' },
  'POST /api/workspace/settings': {
    en: 'How tasks are set up',
    ko: '작업 준비 설정',
    ja: 'タスクの準備設定',
    zh: '任务的准备设置',
  },
  'POST /api/git/login': {
    en: 'Saved a git login',
    ko: 'Git 로그인 저장',
    ja: 'Git のログインを保存',
    zh: '保存 Git 登录',
  },
  'DELETE /api/git/login': {
    en: 'Removed a git login',
    ko: 'Git 로그인 삭제',
    ja: 'Git のログインを削除',
    zh: '移除 Git 登录',
  },
  'POST /api/tracker': {
    en: 'Saved an issue tracker',
    ko: '이슈 트래커 저장',
    ja: '課題トラッカーを保存',
    zh: '保存问题跟踪器',
  },
  'POST /api/connector': { en: 'Saved a connector', ko: '커넥터 저장', ja: 'コネクターを保存', zh: '保存连接器' },
  'PATCH /api/connector': {
    en: 'Which agents get a connector',
    ko: '커넥터를 쓸 에이전트',
    ja: 'コネクターを使うエージェント',
    zh: '可使用连接器的智能体',
  },
  'DELETE /api/connector': { en: 'Removed a connector', ko: '커넥터 삭제', ja: 'コネクターを削除', zh: '移除连接器' },
  'POST /api/servers': {
    en: 'Saved another server',
    ko: '다른 서버 저장',
    ja: '他のサーバーを保存',
    zh: '保存其他服务器',
  },
  'DELETE /api/servers': {
    en: 'Removed another server',
    ko: '다른 서버 삭제',
    ja: '他のサーバーを削除',
    zh: '移除其他服务器',
  },
  'GET /api/workers/token': {
    en: 'Read the workers’ token',
    ko: '워커 토큰 조회',
    ja: 'ワーカーのトークンを表示',
    zh: '查看工作节点令牌',
  },
  'DELETE /api/worker': { en: 'Removed a worker', ko: '워커 삭제', ja: 'ワーカーを削除', zh: '移除工作节点' },
  'POST /api/model': { en: 'Set a model', ko: '모델 설정', ja: 'モデルを設定', zh: '设置模型' },
  'DELETE /api/model': { en: 'Removed a model', ko: '모델 삭제', ja: 'モデルを削除', zh: '移除模型' },
  'POST /api/vault/rotate': {
    en: 'Replaced the key to the secrets',
    ko: '비밀 값의 키 교체',
    ja: 'シークレットの鍵を交換',
    zh: '更换机密的密钥',
  },
  'GET /api/backup': {
    en: 'Downloaded a backup',
    ko: '백업 내려받기',
    ja: 'バックアップをダウンロード',
    zh: '下载备份',
  },
  'POST /api/login-provider': {
    en: 'Set up single sign-on',
    ko: '통합 로그인 설정',
    ja: 'シングルサインオンを設定',
    zh: '设置单点登录',
  },
  'DELETE /api/login-provider': {
    en: 'Turned off single sign-on',
    ko: '통합 로그인 해제',
    ja: 'シングルサインオンを解除',
    zh: '关闭单点登录',
  },
};

/** What says which thing a setting is about. None of these holds a secret. */
export const LOGGED_FIELDS: Record<string, Phrase> = {
  process: { en: 'Process', ko: '프로세스', ja: 'プロセス', zh: '流程' },
  project: { en: 'Project', ko: '프로젝트', ja: 'プロジェクト', zh: '项目' },
  name: { en: 'Name', ko: '이름', ja: '名前', zh: '名称' },
  tier: { en: 'Tier', ko: '등급', ja: '階層', zh: '层级' },
  model: { en: 'Model', ko: '모델', ja: 'モデル', zh: '模型' },
  origin: { en: 'Address', ko: '주소', ja: 'アドレス', zh: '地址' },
  issuer: { en: 'Address', ko: '주소', ja: 'アドレス', zh: '地址' },
  path: { en: 'Folder', ko: '폴더', ja: 'フォルダー', zh: '文件夹' },
  cwd: { en: 'Folder', ko: '폴더', ja: 'フォルダー', zh: '文件夹' },
  role: { en: 'Role', ko: '역할', ja: '役割', zh: '角色' },
  person: { en: 'Person', ko: '담당자', ja: '担当者', zh: '人员' },
  preset: { en: 'Preset', ko: '프리셋', ja: 'プリセット', zh: '预设' },
  verdict: { en: 'Rule', ko: '규칙', ja: 'ルール', zh: '规则' },
  pattern: { en: 'For', ko: '대상', ja: '対象', zh: '对象' },
  trusted: { en: 'Trusted', ko: '신뢰함', ja: '信頼する', zh: '信任' },
  on: { en: 'On', ko: '켜짐', ja: 'オン', zh: '开启' },
  agents: { en: 'Agents', ko: '에이전트', ja: 'エージェント', zh: '智能体' },
};

const VALUES = new Map<string, Phrase>(
  Object.entries({
    true: { en: 'Yes', ko: '예', ja: 'はい', zh: '是' },
    false: { en: 'No', ko: '아니요', ja: 'いいえ', zh: '否' },
    null: { en: 'None', ko: '없음', ja: 'なし', zh: '无' },
    allow: { en: 'Allow', ko: '허용', ja: '許可', zh: '允许' },
    ask: { en: 'Ask', ko: '확인', ja: '確認', zh: '询问' },
    deny: { en: 'Deny', ko: '거부', ja: '拒否', zh: '拒绝' },
  }),
);
const FIELDS_WITH_SET_VALUES = ['trusted', 'on', 'verdict', 'preset'];
const BEFORE_FIELD = new RegExp(`, (?=(?:${[...Object.keys(LOGGED_FIELDS), 'id', 'projectId'].join('|')}): )`);

/** A change of a setting is stored by its route and fields, so that each reader gets it in their own language. */
export function settingInWords({ subject, detail }: AuditEntry, language: Language) {
  const fields = detail.split(BEFORE_FIELD).flatMap((pair) => {
    const [, name = '', value = ''] = /^(\w+): (.*)/s.exec(pair) ?? [];
    const [label, word] = [LOGGED_FIELDS[name], FIELDS_WITH_SET_VALUES.includes(name) && VALUES.get(value)];
    return label ? `${say(label, language)}: ${word ? say(word, language) : value}` : [];
  });
  const phrase = LOGGED_ROUTES[subject];
  return { subject: phrase ? say(phrase, language) : subject, detail: fields.join(' · ') };
}
