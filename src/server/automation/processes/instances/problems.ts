import { defineProblems } from '../../../platform/errors.ts';

export const problems = defineProblems({
  tooManyToExport: {
    status: 413,
    en: 'At most {most} instances fit in one file. Choose a shorter span of time.',
    ko: '파일 하나에는 인스턴스를 {most}개까지 담을 수 있습니다. 기간을 줄여 주세요.',
    ja: '1 つのファイルに入るインスタンスは {most} 件までです。期間を短くしてください。',
    zh: '一个文件最多容纳 {most} 个实例。请缩短时间范围。',
  },
  tooLongForExcel: {
    status: 413,
    en: 'One answer is longer than the {most} characters that a cell of Excel holds. Download the table as CSV.',
    ko: 'Excel 셀에 들어가는 {most}자보다 긴 응답이 있습니다. CSV로 내려받으세요.',
    ja: 'Excel のセルに入る {most} 文字より長い回答があります。CSV でダウンロードしてください。',
    zh: '有一项答复超过了 Excel 单元格可容纳的 {most} 个字符。请下载为 CSV。',
  },
});
