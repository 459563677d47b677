import { BpmnModdle } from 'bpmn-moddle';
import { MADANG_BPMN } from '../../../../contract/automation/bpmn-extension.ts';
import { LIMITS } from '../../../../contract/platform/limits.ts';
import { messageOf } from '../../../platform/errors.ts';
import { problems } from '../problems.ts';
import { repaired } from './repair.ts';
import { type Edit, type Tag, edited, tagsIn } from './xml-tags.ts';

interface Expression {
  body?: string;
}

/** Any element, with the properties that are used here. */
export interface Node {
  $type: string;
  $instanceOf(type: string): boolean;
  $parent?: Node;
  /** The attributes of other programs, by their prefixed names. */
  $attrs?: Record<string, string>;
  extensionElements?: { values?: Record<string, string | undefined>[] };
  id: string;
  name?: string;
  documentation?: { text?: string }[];
  rootElements?: Node[];
  diagrams?: { plane?: { bpmnElement?: Node; planeElement?: Figure[] } }[];
  flowElements?: Node[];
  artifacts?: Node[];
  participants?: Node[];
  processRef?: Node;
  messageFlows?: Node[];
  laneSets?: { lanes?: Node[] }[];
  childLaneSet?: { lanes?: Node[] };
  flowNodeRef?: Node[];
  resources?: { resourceRef?: Node }[];
  sourceRef?: Node;
  targetRef?: Node;
  incoming?: Node[];
  outgoing?: Node[];
  default?: Node;
  conditionExpression?: Expression;
  activationCondition?: Expression;

  eventDefinitions?: Node[];
  eventDefinitionRef?: Node[];
  attachedToRef?: Node;
  cancelActivity?: boolean;
  isInterrupting?: boolean;
  timeDuration?: Expression;
  timeDate?: Expression;
  timeCycle?: Expression;
  condition?: Expression;
  messageRef?: Node;
  signalRef?: Node;
  errorRef?: Node;
  errorCode?: string;
  escalationRef?: Node;
  escalationCode?: string;
  activityRef?: Node;
  target?: Node;

  loopCharacteristics?: Node;
  loopCondition?: Expression;
  loopMaximum?: number;
  testBefore?: boolean;
  isSequential?: boolean;
  loopCardinality?: Expression;
  loopDataInputRef?: Node;
  completionCondition?: Expression;
  triggeredByEvent?: boolean;
  isForCompensation?: boolean;
  calledElement?: string;
  script?: string;

  form?: string;
  role?: string;
  agent?: string;
  doneBy?: string;
}

/** How one element is drawn. */
export interface Figure {
  bpmnElement?: Node;
  bounds?: { x: number; y: number; width: number; height: number };
  waypoint?: { x: number; y: number }[];
}

const moddle = new BpmnModdle({ madang: MADANG_BPMN });

export const create = (type: string, properties: object = {}) => moddle.create(`bpmn:${type}`, properties) as Node;
export const is = (node: Node, type: string) => node.$instanceOf(`bpmn:${type}`);
/** As the XML names it, such as "userTask". */
export const typeOf = ({ $type }: Node) => $type.replace(/^\w+:(.)/, (_, first: string) => first.toLowerCase());
export const nameOf = ({ name }: Node) => name?.replace(/\s+/g, ' ').trim() || undefined;

export const bodyOf = (expression: Expression | undefined) => expression?.body?.trim() || undefined;
export const eventDefinitionsOf = (node: Node) => [
  ...(node.eventDefinitions ?? []),
  ...(node.eventDefinitionRef ?? []),
];
export const isEventOf = (node: Node, type: string) =>
  eventDefinitionsOf(node).some((each) => is(each, `${type}EventDefinition`));

/** A setting as other engines write it: an attribute of the element, or of one of its extensions. */
export const vendorSetting = ({ $attrs = {}, extensionElements }: Node, name: string) =>
  Object.entries($attrs).find(([key]) => key.endsWith(`:${name}`))?.[1] ??
  extensionElements?.values?.find((extension) => extension[name])?.[name];

export const flowsOf = (scope: Node) => (scope.flowElements ?? []).filter((each) => is(each, 'SequenceFlow'));
export const participantsOf = (definitions: Node) =>
  (definitions.rootElements ?? []).flatMap(({ participants = [] }) => participants);
export const messageFlowsOf = (definitions: Node) =>
  (definitions.rootElements ?? []).flatMap(({ messageFlows = [] }) => messageFlows);
export const processesOf = (definitions: Node) =>
  (definitions.rootElements ?? []).filter((root) => is(root, 'Process'));
export const elementsIn = (scope: Node): Node[] =>
  (scope.flowElements ?? []).flatMap((each) => [each, ...elementsIn(each)]);

/** The reader goes on without an element that it cannot make out, and the process would lack one of these. */
const VITAL =
  'task|event|gateway|flow|process|activity|transaction|eventDefinition|conditionExpression|loopCharacteristics';
const KNOWN_TAGS = new Set(
  moddle
    .getPackages()
    .flatMap(({ types }) => types.flatMap((type) => [type, ...(type.properties ?? [])]))
    .map(({ name }) => name.replace(/^\w+:/, '').toLowerCase()),
);

/** The reader skips these too, but counts the file's lines anew for each of them. */
function withoutStrayTags(xml: string): string {
  const [edits, vital] = [[] as Edit[], new RegExp(`(${VITAL})$`, 'i')];
  let skipped: Tag | undefined;
  let depth = 0;
  for (const tag of tagsIn(xml)) {
    const isStray = !KNOWN_TAGS.has(tag.name.toLowerCase()) && !vital.test(tag.name);
    if (!skipped && tag.kind !== 'close' && (isStray || tag.name === 'extensionElements')) skipped = tag;
    if (!skipped) continue;
    depth += { open: 1, empty: 0, close: -1 }[tag.kind];
    if (depth > 0) continue;
    const lineBreaks = xml.slice(skipped.from, tag.to).replace(/[^\n]+/g, '');
    if (skipped.name !== 'extensionElements') edits.push({ from: skipped.from, to: tag.to, text: lineBreaks });
    skipped = undefined;
  }
  return edited(xml, edits);
}

/** The reader counts lines from 0, and puts the cause last. */
function refuse(message: string) {
  const [, line, cause] = /\n\tline: (\d+)\n.*\n\tnested error: (.*)/.exec(message) ?? [];
  const reason = cause ? `line ${Number(line) + 1}: ${cause}` : message;
  return problems.notBpmn({ reason: reason.replace(/\s+/g, ' ').slice(0, 300) });
}

export async function readBpmn(xml: string): Promise<Node> {
  if (!xml.trim()) throw refuse('it is empty');
  const { rootElement, warnings } = await moddle
    .fromXML(withoutStrayTags(repaired(xml)))
    .catch((error: unknown) => Promise.reject(refuse(messageOf(error))));
  const skipped = warnings.find(({ message }) =>
    new RegExp(`unparsable content <(\\w+:)?\\w*(${VITAL})\\b`, 'i').test(message),
  );
  if (skipped) throw refuse(skipped.message);
  const processes = processesOf(rootElement as Node);
  if (processes.length === 0) throw refuse('it has no process');
  const elements = processes.flatMap(elementsIn);
  const countOf = (type: string) => elements.filter((each) => is(each, type)).length;
  if (countOf('FlowNode') > LIMITS.processElements || countOf('SequenceFlow') > LIMITS.processFlows)
    throw problems.tooManyElements({ count: LIMITS.processElements, flows: LIMITS.processFlows });
  return rootElement as Node;
}

export const writeBpmn = async (definitions: Node) => (await moddle.toXML(definitions, { format: true })).xml;

/** Some programs list nothing in a lane, and only the drawing says what lies in it. */
function drawnIn(lane: Node, process: Node): Node[] {
  return (process.$parent?.diagrams ?? []).flatMap(({ plane: { planeElement: figures = [] } = {} }) => {
    const band = figures.find(({ bpmnElement }) => bpmnElement === lane)?.bounds;
    if (!band) return [];
    return figures.flatMap(({ bpmnElement, bounds }) => {
      if (!bounds || bpmnElement?.$parent !== process) return [];
      const [x, y] = [bounds.x + bounds.width / 2 - band.x, bounds.y + bounds.height / 2 - band.y];
      return x >= 0 && x < band.width && y >= 0 && y < band.height ? bpmnElement : [];
    });
  });
}

/** By the innermost lane, or else by its own word or its owner. */
export function rolesIn(process: Node): Map<Node, string | undefined> {
  const roles = new Map(elementsIn(process).map((node) => [node, node.role || node.resources?.[0]?.resourceRef?.name]));
  const take = (lane: Node) => {
    for (const node of (lane.flowNodeRef ?? drawnIn(lane, process)).flatMap((each) => [each, ...elementsIn(each)]))
      roles.set(node, nameOf(lane) ?? roles.get(node));
    lane.childLaneSet?.lanes?.forEach(take);
  };
  for (const scope of [process, ...elementsIn(process)])
    scope.laneSets?.flatMap(({ lanes = [] }) => lanes).forEach(take);
  return roles;
}
