import type { Arrow, Flow } from '../../../../contract/automation/flow.ts';
import { type Node, bodyOf, is, isEventOf, nameOf } from '../diagram/bpmn.ts';
import { findings } from './findings.ts';
import type { Edge } from './graph.ts';
import type { Reading } from './reading.ts';

/** How tokens leave one element. */
export interface Split extends Pick<Flow, 'to' | 'chooses' | 'choosesSome' | 'races'> {
  /** Empty unless it is a gateway at which someone has to pick one flow. */
  choices: string[];
}

export const conditionOf = ({ flow }: Edge) => bodyOf(flow.conditionExpression);

/** Some programs name every flow, as in "Sequence Flow_7". */
const givenNameOf = (flow: Node) => nameOf(flow)?.replace(/^sequence ?flow[ _]?\d*$/i, '') || undefined;

/** Each is called by its flow's name, or else by where it leads, and differs from the others. */
function arrowsOf(edges: Edge[]): Arrow[] {
  const labels = edges.map((edge) => givenNameOf(edge.flow) ?? nameOf(edge.to) ?? conditionOf(edge) ?? '→');
  const alike = Map.groupBy(labels, (label) => label);
  return edges.map(({ flow, to }, place) => {
    const label = labels[place] ?? '';
    const id = is(flow, 'SequenceFlow') ? flow.id : `${flow.id}>`;
    return { id, step: to.id, label: alike.get(label)?.length === 1 ? label : `${label} ${place + 1}` };
  });
}

function oneOf(reading: Reading, node: Node, edges: Edge[]): Split {
  const blank = edges.filter((edge) => !conditionOf(edge));
  const otherwise = edges.find(({ flow }) => flow === node.default) ?? (blank.length === 1 ? blank[0] : undefined);
  const conditions = edges.map((edge) => (edge === otherwise ? undefined : conditionOf(edge)));
  // One that cannot be computed leaves the whole gateway to be asked, so the check names only the first.
  const areComputed = conditions.every((text) => !text || reading.computed(node, text));
  const arrows = arrowsOf(edges);
  if (areComputed && edges.every((edge, place) => edge === otherwise || conditions[place])) {
    const to = arrows.map((arrow, place) => ({
      ...arrow,
      condition: conditions[place],
      isDefault: edges[place] === otherwise,
    }));
    return { chooses: true, to, choices: [] };
  }
  if (areComputed && conditions.some(Boolean)) reading.note(node, findings.someBlank());
  return { chooses: true, to: arrows, choices: arrows.map(({ label }) => label) };
}

function someOf(reading: Reading, node: Node, edges: Edge[]): Split {
  const isBare = is(node, 'Gateway') && !edges.some(conditionOf);
  const to = arrowsOf(edges).map((arrow, place) => {
    const edge = edges[place] as Edge;
    if (edge.flow === node.default) return { ...arrow, isDefault: true };
    const text = conditionOf(edge);
    const condition = text && reading.computed(node, text);
    // A flow that is drawn as conditional may have no condition written.
    const isOpen = edges.length > 1 && (isBare || Boolean(edge.flow.conditionExpression));
    return condition ? { ...arrow, condition } : { ...arrow, isAsked: Boolean(text) || isOpen || undefined };
  });
  const isChoice = to.some((arrow: Arrow) => arrow.condition || arrow.isAsked || arrow.isDefault);
  return { to, choosesSome: isChoice || undefined, choices: [] };
}

const waits = ({ to }: Edge) => (is(to, 'IntermediateCatchEvent') && !isEventOf(to, 'Link')) || is(to, 'ReceiveTask');

export function splitOf(reading: Reading, node: Node): Split {
  const edges = reading.graph.from(node);
  if (is(node, 'EventBasedGateway') && edges.length > 0 && edges.every(waits))
    return { to: arrowsOf(edges), races: true, choices: [] };
  if (is(node, 'ExclusiveGateway') || is(node, 'EventBasedGateway')) return oneOf(reading, node, edges);
  if (!is(node, 'ParallelGateway')) return someOf(reading, node, edges);
  if (edges.some(conditionOf)) reading.note(node, findings.conditionIgnored());
  return { to: arrowsOf(edges), choices: [] };
}

/** How tokens meet at one element. */
export function joinOf(reading: Reading, node: Node): Pick<Flow, 'joins' | 'joinsSome'> {
  const joins = reading.graph.into(node).map(({ flow }) => flow.id);
  if (joins.length < 2) return {};
  if (is(node, 'ParallelGateway')) return { joins };
  if (is(node, 'InclusiveGateway')) return { joins, joinsSome: true };
  if (!is(node, 'ComplexGateway')) return {};
  const count = Number(/^(?:activationCount\s*>?=\s*)?(\d+)$/.exec(bodyOf(node.activationCondition) ?? '')?.[1]);
  if (count >= 1 && count <= joins.length) return { joins, joinsSome: count };
  reading.note(node, findings.waitsForAll());
  return { joins, joinsSome: true };
}
