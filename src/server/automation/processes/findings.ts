import { defineProblems } from '../../platform/errors.ts';

/** What the check of a process says of one element. */
export const findings = defineProblems({
  notUnderstood: {
    status: 400,
    en: 'It is not written in a way that Madang computes.',
    ko: 'Madang이 계산할 수 있는 형태가 아닙니다.',
    ja: 'Madang が計算できる書き方ではありません。',
    zh: '这种写法 Madang 无法计算。',
  },
  unknownField: {
    status: 400,
    en: 'No form has a field “{name}”.',
    ko: '어느 양식에도 “{name}” 항목이 없습니다.',
    ja: '「{name}」という項目はどのフォームにもありません。',
    zh: '没有任何表单含有“{name}”字段。',
  },
  twoKindsOfField: {
    status: 400,
    en: 'Two forms have a field “{name}”, of different kinds.',
    ko: '두 양식에 종류가 서로 다른 “{name}” 항목이 있습니다.',
    ja: '2 つのフォームに、種類の異なる「{name}」があります。',
    zh: '两个表单中的“{name}”字段类型不同。',
  },
  unlikeValues: {
    status: 400,
    en: '{first} and {second} cannot be compared or combined in this way.',
    ko: '{first}와(과) {second}은(는) 이렇게 비교하거나 계산할 수 없습니다.',
    ja: '{first} と {second} は、このように比較や計算ができません。',
    zh: '{first} 与 {second} 不能这样比较或计算。',
  },
  neverThatValue: {
    status: 400,
    en: '“{value}” is not one of the choices of “{name}”.',
    ko: '“{value}”은(는) “{name}”의 선택지에 없습니다.',
    ja: '「{value}」は「{name}」の選択肢にありません。',
    zh: '“{value}”不是“{name}”的选项。',
  },
  unclearDate: {
    status: 400,
    en: '“{text}” is not clearly one day. Write the year first, as in 2026-01-31.',
    ko: '“{text}”이(가) 어느 날인지 분명하지 않습니다. 2026-01-31처럼 연도부터 쓰세요.',
    ja: '「{text}」がどの日か定まりません。2026-01-31 のように年から書いてください。',
    zh: '无法确定“{text}”是哪一天。请像 2026-01-31 这样先写年份。',
  },
});
