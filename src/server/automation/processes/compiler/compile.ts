import { type Flow, answerName } from '../../../../contract/automation/flow.ts';
import type { ProcessCheck } from '../../../../contract/automation/processes.ts';
import { Step } from '../../../../contract/automation/workflows.ts';
import { type FormField, readForm } from '../../../../contract/platform/forms.ts';
import type { Language } from '../../../../contract/platform/languages.ts';
import { LIMITS } from '../../../../contract/platform/limits.ts';
import { type Node, eventDefinitionsOf, is, nameOf, participantsOf, processesOf, rolesIn } from '../diagram/bpmn.ts';
import { described } from '../diagram/describe.ts';
import type { SavedCall } from './calls.ts';
import { eventOf, messageNameOf, subjectOf } from './compile-events.ts';
import { loopOf } from './compile-loops.ts';
import { type Split, conditionOf, joinOf, splitOf } from './compile-routes.ts';
import { findings } from './findings.ts';
import { Graph } from './graph.ts';
import { personSettingsOf, withDecision } from './person-settings.ts';
import { type Finding, Reading } from './reading.ts';
import { faultsIn, slipsIn } from './support.ts';

const USUAL = Step.parse({ id: 'step', type: 'approval', retries: 3 });

/** Some programs write it as a web page. */
function documentationOf({ documentation = [] }: Node): string {
  const text = documentation.map((each) => each.text ?? '').join('\n');
  if (!/^\s*<(p|div|span|html)\b/i.test(text)) return text.trim();
  return text
    .replace(/<(\/p|br|\/div|\/li)\b[^<>]*>/gi, '\n')
    .replace(/<[^<>]*>/g, '')
    .replaceAll('&nbsp;', ' ')
    .trim();
}

const formOf = (node: Node) => readForm(node.form).fields;

/** All the processes of one BPMN file, as the steps of a run. */
export class Compiled {
  readonly #definitions: Node;
  readonly #graph: Graph;
  readonly #calls: Map<Node, SavedCall>;
  readonly #roles: Map<Node, string | undefined>;
  readonly #reading: Reading;
  readonly #splits: Map<Node, Split>;
  readonly #starts: Map<Node, Flow['start']>;
  readonly #steps: Step[];
  readonly faults: Finding[];

  /** `calls` says what became of each call activity that names no process of this file. */
  constructor(definitions: Node, calls = new Map<Node, SavedCall>()) {
    const graph = new Graph(definitions);
    [this.#definitions, this.#graph, this.#calls] = [definitions, graph, calls];
    this.#roles = new Map(processesOf(definitions).flatMap((process) => [...this.#rolesIn(process)]));
    this.#reading = new Reading(graph, this.#fields());
    this.#splits = new Map(graph.nodes.map((node) => [node, splitOf(this.#reading, node)]));
    this.#starts = new Map([...graph.scopesUnder(graph.pools)].flatMap((scope) => this.#startsOf(scope)));
    this.#steps = [...this.#parents()].map(([node, parents]) => this.#stepOf(node, parents));
    this.faults = faultsIn(this.#reading);
  }

  get name(): string | undefined {
    const [main] = this.#graph.pools;
    return [main, this.#poolOf(main), this.#definitions]
      .map((node) => node && nameOf(node))
      .find(Boolean)
      ?.slice(0, 80);
  }

  get hasOnePool(): boolean {
    return this.#graph.pools.length === 1;
  }

  check(language: Language): ProcessCheck {
    const graph = this.#graph;
    const byHand = graph.nodes.filter(
      (node) => this.#splits.get(node)?.choices.length && graph.from(node).some(conditionOf),
    );
    const works = this.steps().flatMap(({ flow }) => (flow && 'choices' in flow.node ? flow.node : []));
    const [first] = graph.startsOf(graph.pools[0] as Node);
    return {
      name: this.name ?? '',
      activities: graph.nodes.filter((each) => is(each, 'Activity')).length,
      unsupported: described(graph, this.faults, language),
      notes: described(graph, [...this.#reading.notes, ...slipsIn(graph)], language),
      decidedByHand: byHand.map((node) => ({ id: node.id, name: nameOf(node) })),
      form: first && is(first, 'StartEvent') ? formOf(first) : [],
      roles: [...new Set(works.flatMap(({ role }) => role ?? []))],
    };
  }

  /** A start of the main process comes first, and the steps of the saved processes that it calls come last. */
  steps(): Step[] {
    const called = [...this.#calls.values()].flatMap(({ steps = [] }) => steps);
    return [...this.#steps, ...new Map(called.map((step) => [step.id, step])).values()];
  }

  #poolOf(process: Node | undefined): Node | undefined {
    return participantsOf(this.#definitions).find(({ processRef }) => processRef === process);
  }

  /** Among several pools, one without lanes is a role itself. */
  #rolesIn(process: Node): Map<Node, string | undefined> {
    const pool = this.hasOnePool || !this.#graph.membersOf(process).length ? undefined : this.#poolOf(process);
    return new Map([...rolesIn(process)].map(([node, role]) => [node, role ?? (pool && nameOf(pool))]));
  }

  #fields(): Map<FormField, Node | undefined> {
    const own = this.#graph.nodes.map((node) => ({ node, title: this.#titleOf(node), form: formOf(node) }));
    const called = [...new Set(this.#calls.values())]
      .flatMap(({ steps = [] }) => steps)
      .map(({ title, flow }) => ({
        node: undefined,
        title,
        form: flow && 'form' in flow.node ? flow.node.form : (flow?.form ?? []),
      }));
    return new Map(
      [...own, ...called].flatMap(({ node, title, form }) =>
        form
          .flatMap((field) => (title ? [field, { ...field, name: answerName(title, field.name) }] : field))
          .map((field) => [field, node]),
      ),
    );
  }

  #startsOf(scope: Node): [Node, Flow['start']][] {
    const starts = this.#graph.startsOf(scope);
    const plain = starts.filter((node) => is(node, 'StartEvent') && eventDefinitionsOf(node).length === 0);
    const areTogether = is(scope, 'SubProcess') && !scope.triggeredByEvent && plain.length > 1;
    return starts.map((node) => [node, is(node, 'StartEvent') && !areTogether ? 'one' : 'all']);
  }

  /** Each element, in the order of the flows, with those that lead to it by any way but back. */
  #parents(): Map<Node, string[]> {
    const graph = this.#graph;
    const [order, onPath, parents] = [[] as Node[], new Set<Node>(), new Map<Node, string[]>()];
    const walk = (node: Node, exits: Node[]) => {
      parents.set(node, []);
      onPath.add(node);
      const own = graph.from(node).map(({ to }) => to);
      const onward = own.length > 0 ? own : exits;
      const inside = graph.insideOf(node);
      const follow = (next: Node, itsExits: Node[]) => {
        if (!parents.has(next)) walk(next, itsExits);
        if (!onPath.has(next)) parents.get(next)?.push(node.id);
      };
      for (const next of graph.boundariesOf(node)) follow(next, exits);
      for (const next of inside ? graph.startsOf(inside) : []) follow(next, onward);
      for (const next of onward) if (!inside || !parents.has(next)) follow(next, own.length > 0 ? exits : []);
      onPath.delete(node);
      order.push(node);
    };
    const firsts = [...graph.pools.flatMap((pool) => graph.startsOf(pool)), ...graph.nodes];
    const ordered = firsts.flatMap((first) => {
      if (!parents.has(first)) walk(first, []);
      return order.splice(0).toReversed();
    });
    return new Map(ordered.map((node) => [node, parents.get(node) ?? []]));
  }

  #titleOf(node: Node): string {
    const names = [node, subjectOf(node), this.#graph.calledBy(node)].map((each) => each && nameOf(each));
    const isTask = is(node, 'Activity') && !this.#graph.insideOf(node);
    return (names.find(Boolean) ?? (isTask ? node.id : '')).slice(0, LIMITS.titleChars);
  }

  #insideOf(node: Node): string | undefined {
    return this.#graph.insideOf(node)?.id ?? this.#calls.get(node)?.steps?.[0]?.flow?.scope;
  }

  #kindOf(node: Node): Flow['node'] {
    const graph = this.#graph;
    if (is(node, 'Event')) return eventOf(this.#reading, node);
    if (is(node, 'CallActivity')) this.#noteCall(node);
    if (!is(node, 'Activity')) return { kind: 'gateway' };
    if (this.#insideOf(node) || node.triggeredByEvent) return { kind: 'event' };
    if (is(node, 'ReceiveTask')) return { kind: 'catch', type: 'message', name: messageNameOf(node) };
    if (is(node, 'SendTask') && graph.receiversOf(node).length > 0 && !node.form && !node.doneBy)
      return { kind: 'throw', type: 'message', name: messageNameOf(node) };
    if (node.script?.trim()) this.#reading.note(node, findings.scriptNotRun());
    const kind = is(node, 'ServiceTask') || node.doneBy === 'agent' ? 'agent' : 'person';
    const work = { form: formOf(node), role: this.#roles.get(node), choices: [], settings: personSettingsOf(node) };
    // Whoever does the step before such a gateway may also decide it.
    const [next, other] = graph.from(node);
    const choices = next && !other ? this.#splits.get(next.to)?.choices : undefined;
    if (!next || !choices?.length) return { kind, ...work };
    if (kind === 'agent') return { kind, ...work, choices };
    const gateway = { title: this.#titleOf(next.to), form: [], choices, role: this.#roles.get(next.to) };
    const [start] = graph.pools.flatMap((pool) => graph.startsOf(pool));
    return { kind, ...withDecision({ ...work, title: this.#titleOf(node) }, gateway, start && this.#roles.get(start)) };
  }

  #noteCall(node: Node): void {
    if (this.#graph.circularCalls.has(node)) this.#reading.note(node, findings.callsItself());
    else if (!this.#graph.calledBy(node))
      this.#reading.note(node, this.#calls.get(node)?.note ?? findings.callNotFound());
  }

  #flowOf(node: Node): Flow {
    const [graph, reading] = [this.#graph, this.#reading];
    const { choices: _, ...split } = this.#splits.get(node) as Split;
    const [kind, loop, scope] = [this.#kindOf(node), loopOf(reading, node), graph.scopeOf(node)];
    const [sends, form] = [graph.receiversOf(node).map(({ id }) => id), formOf(node)];
    const isTrigger = is(node, 'StartEvent') && scope.triggeredByEvent;
    return {
      ...split,
      ...joinOf(reading, node),
      node: kind,
      scope: scope.id,
      start: this.#starts.get(node),
      inside: this.#insideOf(node),
      isTriggered: node.triggeredByEvent || undefined,
      attachedTo: node.attachedToRef?.id,
      interrupts: isTrigger ? node.isInterrupting : node.cancelActivity,
      sends: sends.length > 0 ? sends : undefined,
      loop,
      fields: reading.fieldsOf(node),
      role: this.#roles.get(node) ?? this.#roles.get(node.attachedToRef ?? node),
      form: form.length > 0 && !('form' in kind) ? form : undefined,
    };
  }

  #stepOf(node: Node, dependsOn: string[]): Step {
    const flow = this.#flowOf(node);
    const kind = flow.node;
    const script = node.script?.trim();
    const warning = script && kind.kind === 'agent' && 'This script came with the diagram. Read it, and do not run it:';
    const text = [documentationOf(node), warning, script && `\`\`\`\n${script}\n\`\`\``].filter(Boolean).join('\n\n');
    const ofAgent = kind.kind === 'agent' && {
      type: 'agent' as const,
      agent: node.agent ? [node.agent] : undefined,
      verdicts:
        kind.choices.length > 0 ? Object.fromEntries(kind.choices.map((choice) => [choice, 'next'])) : undefined,
    };
    return { ...USUAL, id: node.id, title: this.#titleOf(node), promptTemplate: text, dependsOn, flow, ...ofAgent };
  }
}
