import { ancestorsOf } from '../../../../contract/automation/step-graph.ts';
import { lineOfField } from '../../../../contract/platform/forms.ts';
import { type Phrase, say } from '../../../../contract/platform/languages.ts';
import { UserError } from '../../../platform/errors.ts';
import { conditionText } from '../conditions/condition-text.ts';
import { type Node, create, is } from '../diagram/bpmn.ts';
import { laidOut } from '../diagram/drawing.ts';
import { type Outline, type OutlineStep, fieldsOfOutline, settingsOfStep } from './outline.ts';

const START = '';
const DECISION_OF: Phrase = { en: 'Decision of {role}', ko: '{role} 결정', ja: '{role}の判断', zh: '{role}的决定' };

const expression = (body: string) => create('FormalExpression', { body });
const aboutOf = (name: string, text: string | undefined) => ({
  name,
  documentation: text ? [create('Documentation', { text })] : [],
});

/** The outline as BPMN, with a gateway wherever paths part or meet. */
export function drawOutline(outline: Outline): Promise<string> {
  const { name, language, form, steps } = outline;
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
  const rejections = new Set<Node>();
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

  /** A rejection also ends what goes on beside its step. */
  function rejectionOf({ name: id, decision }: OutlineStep): Node {
    const isBeside = (other: string) =>
      other !== id && !ancestorsOf(graph, id).has(other) && !ancestorsOf(graph, other).has(id);
    const eventDefinitions = graph.some((other) => isBeside(other.id)) ? [create('TerminateEventDefinition')] : [];
    if (decision?.backTo) checkLoop(id, decision.backTo);
    return entries.get(decision?.backTo ?? START) ?? add('EndEvent', { eventDefinitions });
  }

  function addStep(step: OutlineStep): Node {
    const { role, wait } = step;
    const about = aboutOf(step.name, step.instructions);
    // A parallel gateway would wait for the flow that comes back, too.
    const comesBack = !step.onlyIf && steps.some(({ decision }) => decision?.backTo === step.name);
    if (step.reviewers) return add(comesBack ? 'ExclusiveGateway' : 'ParallelGateway');
    const timer = wait && create('TimerEventDefinition', { timeDuration: expression(wait) });
    if (timer) return add('IntermediateCatchEvent', { ...about, eventDefinitions: [timer] });
    const work = { ...about, form: step.form.join('\n') || undefined };
    return role ? add('UserTask', { ...work, role, ...settingsOfStep(step, outline) }) : add('ServiceTask', work);
  }

  /** Each decides in a field of their own, and the gateway after them reads all of these. */
  function addReviewers(step: OutlineStep, from: Node): [join: Node, allAccept: string] {
    const { reviewers = [], decision } = step;
    if (!decision) throw new UserError(400, `"${step.name}" has reviewers, so it needs a decision.`);
    const choices = [decision.accept, decision.reject];
    if (choices.join().includes('|')) throw new UserError(400, `A button of "${step.name}" must not hold "|".`);
    const fork = is(from, 'ParallelGateway') ? from : then(from, add('ParallelGateway'));
    const join = add('ParallelGateway');
    const conditions = [...new Set(reviewers)].map((role) => {
      const field = say(DECISION_OF, language, { role }).replace(/[:："\s]+/g, ' ');
      const lines = [...step.form, lineOfField({ name: field, type: 'choice', choices, isOptional: false })];
      const about = aboutOf(`${step.name} (${role})`, step.instructions);
      connect(
        then(fork, add('UserTask', { ...about, role, form: lines.join('\n'), ...settingsOfStep(step, outline) })),
        join,
      );
      return `${field} = ${JSON.stringify(decision.accept)}`;
    });
    return [join, conditions.join(' and ')];
  }

  leave(START, add('StartEvent', { form: form.join('\n') || undefined }));
  for (const [index, step] of steps.entries()) {
    const { onlyIf, decision } = step;
    if (entries.has(step.name)) throw new UserError(400, `Two steps are called "${step.name}".`);
    const node = addStep(step);
    const entry = onlyIf ? add('ExclusiveGateway') : node;
    entries.set(step.name, entry);
    joining(graph[index]?.dependsOn ?? [], entry);

    const [last, allAccept] = step.reviewers ? addReviewers(step, node) : [node];
    let [exit, flow]: [Node, object?] = [last];
    if (decision) {
      exit = then(last, add('ExclusiveGateway'));
      flow = { name: decision.accept, conditionExpression: allAccept && expression(allAccept) };
      const rejected = connect(exit, rejectionOf(step), { name: decision.reject });
      rejections.add(rejected);
      if (allAccept) exit.default = rejected;
    }
    if (onlyIf) {
      const label = conditionText(onlyIf, fieldsOfOutline(outline), language);
      connect(entry, node, { name: label, conditionExpression: expression(onlyIf) });
      [exit, flow] = [then(exit, add('ExclusiveGateway'), flow), undefined];
      entry.default = connect(entry, exit);
    }
    leave(step.name, exit, flow);
  }
  joining(
    graph.flatMap(({ id }) => (followers(id).length === 0 ? id : [])),
    add('EndEvent'),
  );

  // The first flow out of a gateway is drawn straight on, which should be the one that accepts.
  const flowElements = [...elements.filter((each) => !rejections.has(each)), ...rejections];
  const process = create('Process', { id: 'Process_1', name, isExecutable: true, flowElements });
  return laidOut(
    create('Definitions', { id: 'Definitions_1', targetNamespace: 'urn:madang:process', rootElements: [process] }),
  );
}
