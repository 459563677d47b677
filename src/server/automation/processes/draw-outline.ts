import { ancestorsOf } from '../../../contract/automation/step-graph.ts';
import { UserError } from '../../platform/errors.ts';
import { type Node, create } from './bpmn.ts';
import { laidOut } from './drawing.ts';
import type { Outline } from './outline.ts';

const START = '';

/** The outline as BPMN, with a gateway wherever paths part or meet. */
export function drawOutline({ name, form, steps }: Outline): Promise<string> {
  const elements: Node[] = [];
  const add = (type: string, properties: object = {}) => {
    elements.push(create(type, { id: `${type}_${elements.length + 1}`, ...properties }));
    return elements.at(-1) as Node;
  };
  const connect = (sourceRef: Node, targetRef: Node, more: object = {}) =>
    add('SequenceFlow', { sourceRef, targetRef, ...more });
  const then = (from: Node, to: Node, more?: object) => (connect(from, to, more), to);
  const graph = steps.map((step, index) => ({
    id: step.name,
    dependsOn: step.after ?? [steps[index - 1]?.name ?? START],
  }));
  for (const node of graph) if (node.dependsOn.length === 0) node.dependsOn = [START];
  const followers = (id: string) => graph.filter(({ dependsOn }) => dependsOn.includes(id));

  /** By step: where what follows it begins, with the name of that flow. */
  const exits = new Map<string, [Node, object?]>();
  const entries = new Map<string, Node>();
  const leave = (id: string, from: Node, more?: object) =>
    exits.set(id, followers(id).length > 1 ? [then(from, add('ParallelGateway'), more)] : [from, more]);
  const joining = (ids: string[], to: Node) => {
    const join = ids.length > 1 ? add('ParallelGateway') : to;
    for (const id of ids) {
      const [from, more] = exits.get(id) ?? [];
      if (!from) throw new UserError(400, `"${id}" is not the name of an earlier step.`);
      connect(from, join, more);
    }
    if (join !== to) connect(join, to);
  };

  function checkLoop(id: string, backTo: string) {
    const isInside = (other: string) =>
      other === backTo ||
      (ancestorsOf(graph, other).has(backTo) && (other === id || ancestorsOf(graph, id).has(other)));
    if (!isInside(id)) throw new UserError(400, `"${backTo}" is not a step before "${id}".`);
    const crosses = graph.some(
      (node) =>
        node.id !== backTo && node.dependsOn.some((parent) => parent !== id && isInside(parent) !== isInside(node.id)),
    );
    if (crosses)
      throw new UserError(
        400,
        `Going back to "${backTo}" would redo only a part of steps that run side by side. Go back to before they part.`,
      );
  }

  leave(START, add('StartEvent', { form: form.join('\n') || undefined }));
  for (const [index, step] of steps.entries()) {
    const { role, wait, onlyIf, decision, instructions: text } = step;
    if (entries.has(step.name)) throw new UserError(400, `Two steps are called "${step.name}".`);
    const about = { name: step.name, documentation: text ? [create('Documentation', { text })] : [] };
    const timer = () => create('TimerEventDefinition', { timeDuration: create('FormalExpression', { body: wait }) });
    const node = wait
      ? add('IntermediateCatchEvent', { ...about, eventDefinitions: [timer()] })
      : add(role ? 'UserTask' : 'ServiceTask', { ...about, role, form: step.form.join('\n') || undefined });
    const entry = onlyIf ? add('ExclusiveGateway') : node;
    entries.set(step.name, entry);
    joining(graph[index]?.dependsOn ?? [], entry);

    let [exit, flow]: [Node, object?] = [node];
    if (decision) {
      [exit, flow] = [then(node, add('ExclusiveGateway')), { name: decision.accept }];
      if (decision.backTo) checkLoop(step.name, decision.backTo);
      connect(exit, entries.get(decision.backTo ?? START) ?? add('EndEvent'), { name: decision.reject });
    }
    if (onlyIf) {
      connect(entry, node, { name: onlyIf, conditionExpression: create('FormalExpression', { body: onlyIf }) });
      [exit, flow] = [then(exit, add('ExclusiveGateway'), flow), undefined];
      entry.default = connect(entry, exit);
    }
    leave(step.name, exit, flow);
  }
  joining(
    graph.flatMap(({ id }) => (followers(id).length === 0 ? id : [])),
    add('EndEvent'),
  );

  const process = create('Process', { id: 'Process_1', name, isExecutable: true, flowElements: elements });
  return laidOut(
    create('Definitions', { id: 'Definitions_1', targetNamespace: 'urn:madang:process', rootElements: [process] }),
  );
}
