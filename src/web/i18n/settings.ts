import { catalogue } from './catalogue.ts';

export const t = catalogue({
  settings: { en: 'Settings', ko: '설정', ja: '設定', zh: '设置' },
  appearance: { en: 'Appearance', ko: '화면', ja: '表示', zh: '外观' },
  theme: { en: 'Theme', ko: '테마', ja: 'テーマ', zh: '主题' },
  system: { en: 'System', ko: '시스템', ja: 'システム', zh: '跟随系统' },
  light: { en: 'Light', ko: '라이트', ja: 'ライト', zh: '浅色' },
  dark: { en: 'Dark', ko: '다크', ja: 'ダーク', zh: '深色' },
  language: { en: 'Language', ko: '언어', ja: '言語', zh: '语言' },
  logOut: { en: 'Log out', ko: '로그아웃', ja: 'ログアウト', zh: '退出登录' },
  backup: { en: 'Backup', ko: '백업', ja: 'バックアップ', zh: '备份' },
  backupHolds: {
    en: 'All of Madang’s data in one file',
    ko: 'Madang의 모든 데이터를 파일 하나로',
    ja: 'Madang の全データを 1 つのファイルに',
    zh: '将 Madang 的全部数据存为一个文件',
  },
  backupText: {
    en: 'Your projects and the history that Claude Code, Codex and Gemini keep are not in it. Nor is vault.key, which opens your stored keys and tokens: keep a copy of that elsewhere.',
    ko: '프로젝트와 Claude Code, Codex, Gemini가 보관하는 기록은 들어 있지 않습니다. 저장된 키와 토큰을 여는 vault.key도 없으니 따로 보관하세요.',
    ja: 'プロジェクトと、Claude Code・Codex・Gemini が保持する履歴は含まれません。保存したキーやトークンを開く vault.key も含まれないので、別に保管してください。',
    zh: '其中不含你的项目以及 Claude Code、Codex、Gemini 保存的历史，也不含用于打开已存密钥和令牌的 vault.key，请另行保管。',
  },
  downloadBackup: { en: 'Download a backup', ko: '백업 다운로드', ja: 'バックアップをダウンロード', zh: '下载备份' },
});
