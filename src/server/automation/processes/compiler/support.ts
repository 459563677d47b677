import { readForm } from '../../../../contract/platform/forms.ts';
import { type Node, is, isEventOf } from '../diagram/bpmn.ts';
import { findings } from './findings.ts';
import { type Graph, isLinkThrow } from './graph.ts';
import { settingsProblem } from './person-settings.ts';
import type { Finding, Reading } from './reading.ts';

type Next = (node: Node) => Node[];

function reachedFrom(firsts: Node[], next: Next): Set<Node> {
  const found = new Set(firsts);
  for (const node of found) for (const other of next(node)) found.add(other);
  return found;
}

/** What is left when all that nothing among them leads to is taken away, again and again. */
function peeled(nodes: Node[], next: Next): Node[] {
  const arrivals = new Map(nodes.map((node) => [node, 0]));
  const count = (node: Node, by: number) => arrivals.has(node) && arrivals.set(node, (arrivals.get(node) ?? 0) + by);
  for (const node of nodes.flatMap(next)) count(node, 1);
  const gone = new Set(nodes.filter((node) => arrivals.get(node) === 0));
  for (const node of gone)
    for (const other of next(node)) if (count(other, -1) && !arrivals.get(other)) gone.add(other);
  return nodes.filter((node) => !gone.has(node));
}

const onwardIn = (graph: Graph) => (node: Node) => [
  ...graph.from(node).map(({ to }) => to),
  ...graph.boundariesOf(node),
];

/** Those in a loop that nothing can end, and those that lead back to themselves with nothing done or waited for. */
function endlessIn(graph: Graph, scope: Node): Set<Node> {
  const [nodes, onward] = [graph.membersOf(scope), onwardIn(graph)];
  const back = (node: Node) => [...graph.into(node).map(({ from }) => from), ...[node.attachedToRef ?? []].flat()];
  const ending = reachedFrom(
    nodes.filter((node) => graph.from(node).length === 0),
    back,
  );
  const mayBeStopped =
    !is(scope, 'Process') ||
    nodes.some((node) => node.triggeredByEvent || (is(node, 'EndEvent') && isEventOf(node, 'Terminate')));
  const trapped = mayBeStopped ? [] : nodes.filter((node) => !ending.has(node));
  const instant = nodes.filter((node) => !is(node, 'Activity') && (!is(node, 'CatchEvent') || isEventOf(node, 'Link')));
  return new Set([trapped, instant].flatMap((some) => peeled(peeled(some, onward), back)));
}

function* faultsInScope({ graph, fields }: Reading, scope: Node): Generator<Finding> {
  const endless = endlessIn(graph, scope);
  if (graph.startsOf(scope).length === 0) yield { node: scope, problem: findings.noStart() };
  for (const node of graph.membersOf(scope)) {
    const [[line], setting] = [readForm(node.form).faults, settingsProblem(node, fields)];
    if (setting) yield { node, problem: setting };
    if (line) yield { node, problem: findings.badForm({ line }) };
    if (endless.has(node)) yield { node, problem: findings.endless() };
    if (isLinkThrow(node) && graph.from(node).length === 0) yield { node, problem: findings.noLinkEnd() };
  }
}

/** Every element that keeps the process from starting. */
export const faultsIn = (reading: Reading): Finding[] => [
  ...[...reading.graph.scopesUnder(reading.graph.pools)].flatMap((scope) => [...faultsInScope(reading, scope)]),
  ...reading.graph.brokenFlows.map((node) => ({ node, problem: findings.broken() })),
];

/** Whether two of the flows into a parallel gateway come straight from one gateway that takes only one of them. */
function waitsInVain(graph: Graph, join: Node): boolean {
  const choices = graph.into(join).flatMap(({ from }) => {
    const isPassage = (node: Node) => node !== join && graph.from(node).length === 1 && graph.into(node).length === 1;
    const path = reachedFrom([from], (node) => (isPassage(node) ? graph.into(node).map((edge) => edge.from) : []));
    const split = [...path].at(-1) as Node;
    return is(split, 'ExclusiveGateway') || is(split, 'EventBasedGateway') ? split : [];
  });
  return new Set(choices).size < choices.length;
}

/** What runs as it is drawn, but is seldom meant. */
export function* slipsIn(graph: Graph): Generator<Finding> {
  for (const node of graph.nodes)
    if (is(node, 'ParallelGateway') && waitsInVain(graph, node)) yield { node, problem: findings.waitsInVain() };
  for (const scope of graph.scopesUnder(graph.pools)) {
    const starts = graph.startsOf(scope);
    const reached = reachedFrom(starts, onwardIn(graph));
    if (starts.some((node) => is(node, 'StartEvent')))
      for (const node of starts) if (!is(node, 'StartEvent')) yield { node, problem: findings.beginsAtOnce() };
    for (const node of graph.membersOf(scope))
      if (!reached.has(node) && !node.triggeredByEvent) yield { node, problem: findings.unreached() };
  }
}
