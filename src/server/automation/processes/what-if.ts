import type { WhatIf } from '../../../contract/automation/critical-path.ts';
import { type Node, create, elementsIn, flowsOf, is, readBpmn, writeBpmn } from './bpmn.ts';
import { laidOut } from './drawing.ts';
import { Graph } from './graph.ts';
import { problems } from './problems.ts';

/** In place, so the drawing stays. */
function automate(definitions: Node, scope: Node, task: Node): void {
  const { id, name, documentation, form, role, incoming, outgoing } = task;
  const service = create('ServiceTask', { id, name, documentation, form, role, incoming, outgoing });
  // References are written as ids, so the flows, the lane and the shape all name the new one.
  scope.flowElements = scope.flowElements?.map((each) => (each === task ? service : each));
  const gone = (element: Node | undefined) => element && is(element, 'DataAssociation');
  for (const { plane } of definitions.diagrams ?? [])
    if (plane) plane.planeElement = plane.planeElement?.filter(({ bpmnElement }) => !gone(bpmnElement));
}

/** The BPMN with one step changed. Where flows change, it is drawn anew. */
export async function changedBpmn(xml: string, { id, change }: WhatIf): Promise<string> {
  const definitions = await readBpmn(xml);
  const process = new Graph(definitions).pools[0] as Node;
  const scope = [process, ...elementsIn(process)].find(({ flowElements }) =>
    flowElements?.some((each) => each.id === id),
  );
  const node = scope?.flowElements?.find((each) => each.id === id);
  if (!scope || !node || (change === 'automate' && (!is(node, 'Task') || is(node, 'ServiceTask'))))
    throw problems.cannotApply();
  if (change === 'automate') return (automate(definitions, scope, node), writeBpmn(definitions));

  const into = (target?: Node) => flowsOf(scope).filter(({ targetRef }) => targetRef === target);
  const outOf = (source?: Node) => flowsOf(scope).filter(({ sourceRef }) => sourceRef === source);
  const [[arriving, second], [leaving, other]] = [into(node), outOf(node)];
  if (!arriving || !leaving || other) throw problems.cannotApply();
  if (change === 'skip') {
    // A parallel join would wait for each of the flows that came here.
    if (second && is(leaving.targetRef as Node, 'ParallelGateway')) throw problems.cannotApply();
    for (const flow of into(node)) flow.targetRef = leaving.targetRef;
    scope.flowElements = scope.flowElements?.filter((each) => each !== node && each !== leaving);
    return laidOut(definitions);
  }

  const before = arriving.sourceRef as Node;
  if (second || !is(before, 'Activity') || outOf(before).length > 1) throw problems.cannotApply();
  const taken = new Set(elementsIn(process).map((each) => each.id));
  const add = (type: string, properties?: object) => {
    let number = taken.size;
    while (taken.has(`${type}_${number}`)) number++;
    taken.add(`${type}_${number}`);
    scope.flowElements?.push(create(type, { id: `${type}_${number}`, ...properties }));
    return scope.flowElements?.at(-1) as Node;
  };
  const [fork, join] = [add('ParallelGateway'), add('ParallelGateway')];
  for (const flow of into(before)) flow.targetRef = fork;
  [arriving.targetRef, leaving.sourceRef] = [join, join];
  for (const [sourceRef, targetRef] of [
    [fork, before],
    [fork, node],
    [node, join],
  ])
    add('SequenceFlow', { sourceRef, targetRef });
  return laidOut(definitions);
}
