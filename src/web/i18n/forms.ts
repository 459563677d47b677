import { catalogue } from './catalogue.ts';

export const t = catalogue({
  takePhoto: { en: 'Take a photo', ko: '사진 찍기', ja: '写真を撮る', zh: '拍照' },
  chooseFiles: { en: 'Choose files', ko: '파일 선택', ja: 'ファイルを選ぶ', zh: '选择文件' },
  uploading: { en: 'Uploading…', ko: '올리는 중…', ja: 'アップロード中…', zh: '正在上传…' },
  tooLarge: {
    en: '{name} is larger than {size}.',
    ko: '{name} 파일이 {size}보다 큽니다.',
    ja: '{name} は {size} を超えています。',
    zh: '{name} 超过了 {size}。',
  },
  removeNamed: { en: 'Remove {name}', ko: '{name} 빼기', ja: '{name} を外す', zh: '移除 {name}' },
  download: { en: 'Download', ko: '내려받기', ja: 'ダウンロード', zh: '下载' },
  noPreview: {
    en: 'This file cannot be shown here. Download it to open it.',
    ko: '이 파일은 여기서 볼 수 없습니다. 내려받아 여세요.',
    ja: 'このファイルはここでは表示できません。ダウンロードして開いてください。',
    zh: '无法在此显示该文件，请下载后打开。',
  },
  form: { en: 'What to fill in', ko: '입력할 내용', ja: '入力する内容', zh: '需要填写的内容' },
  fieldNumber: { en: 'Field {number}', ko: '항목 {number}', ja: '項目 {number}', zh: '字段 {number}' },
  fieldName: { en: 'Name of the field', ko: '항목 이름', ja: '項目名', zh: '字段名称' },
  fieldKind: { en: 'Kind of answer', ko: '입력 방식', ja: '入力の種類', zh: '填写方式' },
  isNeeded: { en: 'Must be filled in', ko: '필수 입력', ja: '入力必須', zh: '必填' },
  options: {
    en: 'The list, one on each line',
    ko: '선택지(한 줄에 하나씩)',
    ja: '選択肢（1 行に 1 つ）',
    zh: '选项（每行一个）',
  },
  addField: { en: 'Add a field', ko: '항목 추가', ja: '項目を追加', zh: '添加字段' },
  moveUp: { en: 'Move up', ko: '위로', ja: '上へ', zh: '上移' },
  needsName: { en: 'Give it a name.', ko: '이름을 적으세요.', ja: '名前を入力してください。', zh: '请填写名称。' },
  nameTaken: {
    en: 'This name is taken. Choose another.',
    ko: '이미 쓰는 이름입니다. 다른 이름을 적으세요.',
    ja: 'この名前は使われています。別の名前にしてください。',
    zh: '该名称已被使用，请换一个。',
  },
  needsKind: {
    en: 'Choose its kind of answer.',
    ko: '입력 방식을 고르세요.',
    ja: '入力の種類を選んでください。',
    zh: '请选择填写方式。',
  },
  needsOptions: {
    en: 'Write what can be chosen.',
    ko: '선택지를 적으세요.',
    ja: '選択肢を入力してください。',
    zh: '请填写选项。',
  },
});
