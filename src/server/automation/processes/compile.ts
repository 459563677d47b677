import type { ProcessCheck } from '../../../contract/automation/processes.ts';
import { type Flow, Step } from '../../../contract/automation/workflows.ts';
import { type FormField, readForm } from '../../../contract/platform/forms.ts';
import type { Language } from '../../../contract/platform/languages.ts';
import { LIMITS } from '../../../contract/platform/limits.ts';
import { type Node, elementsIn, is, nameOf, processesOf, rolesIn, typeOf } from './bpmn.ts';
import { canCompute } from './conditions.ts';
import { personSettingsOf } from './person-settings.ts';
import { conditionOf, faultsIn, mainProcessOf, nodesOf, startsOf, timerOf } from './support.ts';

const USUAL = Step.parse({ id: 'step', type: 'approval', retries: 3 });

const isTask = (node: Node) => is(node, 'Activity') && nodesOf(node).length === 0;
const titleOf = (node: Node) => (nameOf(node) ?? (isTask(node) ? node.id : '')).slice(0, LIMITS.titleChars);

/** One BPMN process, as the steps of a run. */
export class Compiled {
  readonly #definitions: Node;
  readonly #process: Node;
  readonly #nodes: Node[];
  readonly #flows: Map<Node | undefined, Node[]>;
  readonly #roles: Map<Node, string | undefined>;
  readonly #fields: FormField[];

  constructor(definitions: Node) {
    this.#definitions = definitions;
    this.#process = mainProcessOf(definitions);
    const elements = elementsIn(this.#process);
    this.#nodes = elements.filter((each) => is(each, 'FlowNode'));
    this.#flows = Map.groupBy(
      elements.filter((each) => is(each, 'SequenceFlow')),
      ({ sourceRef }) => sourceRef,
    );
    this.#roles = rolesIn(this.#process);
    this.#fields = this.#nodes.flatMap(({ form }) => readForm(form).fields);
  }

  get name(): string | undefined {
    const pool = this.#definitions.rootElements
      ?.flatMap(({ participants = [] }) => participants)
      .find(({ processRef }) => processRef === this.#process);
    return [this.#process, pool, this.#definitions]
      .map((node) => node && nameOf(node))
      .find(Boolean)
      ?.slice(0, 80);
  }

  check(language: Language): ProcessCheck {
    const byHand = this.#nodes.filter((node) => this.#choicesOf(node).length > 0 && this.#from(node).some(conditionOf));
    return {
      name: this.name ?? '',
      activities: processesOf(this.#definitions)
        .flatMap(elementsIn)
        .filter((each) => is(each, 'Activity')).length,
      unsupported: faultsIn(this.#definitions).map(({ node, problem }) => ({
        id: node.id,
        type: typeOf(node),
        name: nameOf(node),
        reason: problem.inLanguage(language),
      })),
      decidedByHand: byHand.map((node) => ({ id: node.id, name: nameOf(node) })),
      form: readForm(startsOf(this.#process)[0]?.form).fields,
      roles: [...new Set(this.#nodes.filter(isTask).flatMap((node) => this.#roles.get(node) ?? []))],
    };
  }

  /** The start comes first. Call it only when nothing is unsupported. */
  steps(): Step[] {
    const [order, onPath, parents] = [[] as Node[], new Set<Node>(), new Map<Node, string[]>()];
    const walk = (node: Node, exits: Node[]) => {
      parents.set(node, []);
      onPath.add(node);
      const own = this.#from(node).flatMap(({ targetRef }) => targetRef ?? []);
      const [inside] = startsOf(node);
      const onward = own.length > 0 ? own : exits;
      for (const next of inside ? [inside] : onward) {
        if (!parents.has(next)) walk(next, inside ? onward : this.#isBeside(next, node) ? exits : []);
        if (!onPath.has(next)) parents.get(next)?.push(node.id);
      }
      onPath.delete(node);
      order.unshift(node);
    };
    for (const start of startsOf(this.#process)) walk(start, []);
    return [...new Set([...order, ...this.#nodes])].map((node) => this.#stepOf(node, parents.get(node) ?? []));
  }

  #isBeside(a: Node, b: Node): boolean {
    return [this.#process, ...this.#nodes].some(
      (scope) => scope.flowElements?.includes(a) && scope.flowElements.includes(b),
    );
  }

  #from(node: Node): Node[] {
    return this.#flows.get(node) ?? [];
  }

  /** Each is its flow's name, or else where that leads, and differs from the others. */
  #labelsOf(node: Node): string[] {
    const labels = this.#from(node).map(
      (flow) => nameOf(flow) ?? (flow.targetRef && nameOf(flow.targetRef)) ?? conditionOf(flow) ?? '→',
    );
    return labels.map((label, index) =>
      labels.indexOf(label) === labels.lastIndexOf(label) ? label : `${label} ${index + 1}`,
    );
  }

  /** Empty unless it is a gateway that someone has to decide. */
  #choicesOf(node: Node): string[] {
    const flows = is(node, 'ExclusiveGateway') ? this.#from(node) : [];
    const otherwise = this.#defaultOf(node);
    const isComputed = flows.every((flow) => flow === otherwise || canCompute(conditionOf(flow) ?? '', this.#fields));
    return isComputed ? [] : this.#labelsOf(node);
  }

  /** The one that is marked so, or else the only one without a condition. */
  #defaultOf(node: Node): Node | undefined {
    const blank = this.#from(node).filter((flow) => !conditionOf(flow));
    return node.default ?? (blank.length === 1 ? blank[0] : undefined);
  }

  #kindOf(node: Node): Flow['node'] {
    const timer = is(node, 'IntermediateCatchEvent') && timerOf(node);
    if (timer) return { kind: 'timer', ...timer };
    if (!isTask(node)) return { kind: is(node, 'Gateway') ? 'gateway' : 'event' };
    // Whoever does the step before such a gateway also decides it.
    const [{ targetRef: next } = {} as Node, other] = this.#from(node);
    const choices = next && !other ? this.#choicesOf(next) : [];
    return {
      kind: is(node, 'ServiceTask') ? 'agent' : 'person',
      form: readForm(node.form).fields,
      role: this.#roles.get(node),
      choices,
      settings: personSettingsOf(node, this.#roles),
    };
  }

  #stepOf(node: Node, dependsOn: string[]): Step {
    const [kind, labels, isComputed] = [this.#kindOf(node), this.#labelsOf(node), this.#choicesOf(node).length === 0];
    const arriving = [...this.#flows.values()].flat().filter(({ targetRef }) => targetRef === node);
    const to = this.#from(node).map((flow, index) => ({
      id: flow.id,
      step: flow.targetRef?.id ?? '',
      label: labels[index] ?? '',
      condition: isComputed ? conditionOf(flow) : undefined,
      isDefault: isComputed && flow === this.#defaultOf(node),
    }));
    const flow: Flow = {
      to,
      node: kind,
      chooses: is(node, 'ExclusiveGateway'),
      fields: to.some(({ condition }) => condition) ? this.#fields : undefined,
      joins: is(node, 'ParallelGateway') && arriving.length > 1 ? arriving.map(({ id }) => id) : undefined,
      inside: startsOf(node)[0]?.id,
    };
    const text =
      node.documentation
        ?.map((each) => each.text ?? '')
        .join('\n')
        .trim() ?? '';
    const ofAgent = kind.kind === 'agent' && {
      type: 'agent' as const,
      agent: node.agent ? [node.agent] : undefined,
      verdicts:
        kind.choices.length > 0 ? Object.fromEntries(kind.choices.map((choice) => [choice, 'next'])) : undefined,
    };
    return { ...USUAL, id: node.id, title: titleOf(node), promptTemplate: text, dependsOn, flow, ...ofAgent };
  }
}
