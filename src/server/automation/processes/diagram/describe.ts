import type { ProcessCheck } from '../../../../contract/automation/processes.ts';
import { type Language, type Phrase, say } from '../../../../contract/platform/languages.ts';
import type { Graph } from '../compiler/graph.ts';
import type { Finding } from '../compiler/reading.ts';
import { type Node, is, nameOf, typeOf } from './bpmn.ts';

const KINDS: [type: string, Phrase][] = [
  ['Gateway', { en: 'A gateway', ko: '게이트웨이', ja: 'ゲートウェイ', zh: '网关' }],
  ['Event', { en: 'An event', ko: '이벤트', ja: 'イベント', zh: '事件' }],
  ['SequenceFlow', { en: 'An arrow', ko: '화살표', ja: '矢印', zh: '箭头' }],
  ['Activity', { en: 'A step', ko: '단계', ja: 'ステップ', zh: '步骤' }],
];
const PROCESS: Phrase = { en: 'The process', ko: '프로세스', ja: 'プロセス', zh: '流程' };
const BESIDE: Phrase = {
  en: '{kind} next to “{name}”',
  ko: '“{name}” 옆의 {kind}',
  ja: '「{name}」の隣の{kind}',
  zh: '“{name}”旁的{kind}',
};

/** An element without a name is told by its kind and a neighbour, since its id means nothing to a reader. */
function labelOf(graph: Graph, node: Node, language: Language): string {
  const kind = say(KINDS.find(([type]) => is(node, type))?.[1] ?? PROCESS, language);
  const neighbours = [
    node.attachedToRef,
    node.sourceRef,
    graph.into(node)[0]?.from,
    node.targetRef,
    graph.from(node)[0]?.to,
  ];
  const name = neighbours.map((each) => each && nameOf(each)).find(Boolean);
  return nameOf(node) ?? (name ? say(BESIDE, language, { kind, name }) : kind);
}

export const described = (graph: Graph, found: Finding[], language: Language): ProcessCheck['notes'] =>
  found.map(({ node, problem, cause }) => ({
    id: node.id,
    type: typeOf(node),
    name: nameOf(node),
    label: labelOf(graph, node, language),
    reason: [problem, cause ?? []]
      .flat()
      .map((each) => each.inLanguage(language))
      .join(' '),
  }));
