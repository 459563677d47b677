import { LocaleType, type PluginCtor, Univer } from '@univerjs/core';
import { FUniver } from '@univerjs/core/facade';
import {
  CalculationMode,
  UniverMobileUIPlugin,
  UniverSheetsCorePreset,
  UniverSheetsMobileUIPlugin,
  UniverSheetsUIPlugin,
  UniverUIPlugin,
} from '@univerjs/preset-sheets-core';
import '@univerjs/preset-sheets-core/lib/index.css';
import { currentLanguage } from '../../i18n/catalogue.ts';

const LOCALES = {
  en: [LocaleType.EN_US, () => import('@univerjs/preset-sheets-core/locales/en-US')],
  ko: [LocaleType.KO_KR, () => import('@univerjs/preset-sheets-core/locales/ko-KR')],
  ja: [LocaleType.JA_JP, () => import('@univerjs/preset-sheets-core/locales/ja-JP')],
  zh: [LocaleType.ZH_CN, () => import('@univerjs/preset-sheets-core/locales/zh-CN')],
} as const;

/** What would not reach the file is not offered. */
const HIDDEN = [
  'sheet.command.set-text-rotation',
  'sheet.command.add-range-protection-from-toolbar',
  'sheet.command.add-range-protection-from-sheet-bar',
  'sheet.command.change-sheet-protection-from-sheet-bar',
  'sheet.command.delete-worksheet-protection-from-sheet-bar',
  'sheet.command.view-sheet-permission-from-sheet-bar',
  'sheet.contextMenu.permission',
];
const FOR_TOUCH = new Map<unknown, unknown>([
  [UniverUIPlugin, UniverMobileUIPlugin],
  [UniverSheetsUIPlugin, UniverSheetsMobileUIPlugin],
]);

export async function startUniver(container: HTMLElement, isTouch: boolean) {
  const [locale, load] = LOCALES[currentLanguage()];
  const univer = new Univer({ locale, locales: { [locale]: (await load()).default } });
  const { plugins } = UniverSheetsCorePreset({
    container,
    ribbonType: 'simple',
    disableAutoFocus: true,
    menu: Object.fromEntries(HIDDEN.map((id) => [id, { hidden: true }])),
    sheets: { disableForceStringAlert: true, disableForceStringMark: true },
    formula: { initialFormulaComputing: CalculationMode.WHEN_EMPTY },
  });
  for (const entry of plugins) {
    const [plugin, options] = Array.isArray(entry) ? entry : [entry];
    univer.registerPlugin(((isTouch && FOR_TOUCH.get(plugin)) || plugin) as PluginCtor, options);
  }
  return { api: FUniver.newAPI(univer), dispose: () => univer.dispose() };
}
