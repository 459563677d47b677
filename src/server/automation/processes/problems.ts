import { defineProblems } from '../../platform/errors.ts';

export const problems = defineProblems({
  unknownProcess: {
    status: 404,
    en: 'This process is no longer there.',
    ko: '이 프로세스는 더 이상 없습니다.',
    ja: 'このプロセスはもうありません。',
    zh: '该流程已不存在。',
  },
  notBpmn: {
    status: 422,
    en: 'This is not a BPMN 2.0 file that can be read: {reason}',
    ko: '읽을 수 있는 BPMN 2.0 파일이 아닙니다: {reason}',
    ja: '読み込める BPMN 2.0 ファイルではありません: {reason}',
    zh: '这不是可读取的 BPMN 2.0 文件：{reason}',
  },
  wrongEncoding: {
    status: 422,
    en: 'This file cannot be read as {encoding} text. Export it again as BPMN 2.0 XML in UTF-8.',
    ko: '이 파일을 {encoding} 텍스트로 읽을 수 없습니다. UTF-8 BPMN 2.0 XML로 다시 내보내세요.',
    ja: 'このファイルは {encoding} のテキストとして読めません。UTF-8 の BPMN 2.0 XML で書き出し直してください。',
    zh: '无法将此文件按 {encoding} 文本读取。请重新导出为 UTF-8 的 BPMN 2.0 XML。',
  },
  tooManyElements: {
    status: 413,
    en: 'A process can have at most {count} elements and {flows} flows.',
    ko: '프로세스의 요소는 {count}개, 흐름은 {flows}개까지입니다.',
    ja: 'プロセスの要素は {count} 個、フローは {flows} 本までです。',
    zh: '一个流程最多只能有 {count} 个元素和 {flows} 条流。',
  },
  changedMeanwhile: {
    status: 409,
    en: 'Version {version} was saved meanwhile.',
    ko: '그사이 버전 {version}이(가) 저장되었습니다.',
    ja: 'その間にバージョン {version} が保存されました。',
    zh: '期间已保存了版本 {version}。',
  },
  cannotRun: {
    status: 409,
    en: 'This process cannot start, because of: {elements}',
    ko: '다음 때문에 이 프로세스를 시작할 수 없습니다: {elements}',
    ja: '次の要素があるため、このプロセスは開始できません: {elements}',
    zh: '由于以下元素，无法启动此流程：{elements}',
  },
  stuck: {
    status: 409,
    en: 'This gateway waits for a path that was not taken.',
    ko: '이 게이트웨이가 지나가지 않은 경로를 기다리고 있습니다.',
    ja: 'このゲートウェイは通らなかった経路を待っています。',
    zh: '此网关在等待一条未经过的路径。',
  },
  noCondition: {
    status: 409,
    en: 'No condition holds, and there is no default flow.',
    ko: '맞는 조건이 없고 기본 흐름도 없습니다.',
    ja: '成り立つ条件がなく、既定のフローもありません。',
    zh: '没有成立的条件，也没有默认流。',
  },
  hasEvents: {
    status: 409,
    en: '“{name}” has an event or a message of its own, which this change would cut off. Make the change in the editor.',
    ko: '“{name}” 단계에는 이벤트나 메시지가 딸려 있어 이렇게 바꾸면 끊어집니다. 편집기에서 바꾸세요.',
    ja: '「{name}」にはイベントまたはメッセージが付いており、この変更で切り離されます。エディターで変更してください。',
    zh: '“{name}”带有自己的事件或消息，此更改会将其切断。请在编辑器中修改。',
  },
  cannotApply: {
    status: 409,
    en: 'This change needs a step with one flow in and one out, after another such step.',
    ko: '이 변경은 들어오는 흐름과 나가는 흐름이 하나씩인 단계가 이어져 있어야 합니다.',
    ja: 'この変更には、入るフローと出るフローが 1 本ずつのステップが続いている必要があります。',
    zh: '此更改要求相连的步骤各只有一条入流和一条出流。',
  },
});
