import zh from '@eigenpal/docx-editor-i18n/zh-CN';
export const WORD_LOCALES = { en: undefined, ko: undefined, ja: undefined, zh };
