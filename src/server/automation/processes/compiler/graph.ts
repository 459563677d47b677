import {
  type Node,
  elementsIn,
  eventDefinitionsOf,
  is,
  isEventOf,
  messageFlowsOf,
  nameOf,
  processesOf,
} from '../diagram/bpmn.ts';

/** A way from one element to the next. `flow` is a sequence flow, or the link or compensation event that it begins at. */
export interface Edge {
  flow: Node;
  from: Node;
  to: Node;
}

export const isLinkThrow = (node: Node) => is(node, 'ThrowEvent') && isEventOf(node, 'Link');
const isLinkCatch = (node: Node) => is(node, 'CatchEvent') && isEventOf(node, 'Link');
const linkNameOf = (node: Node) => (nameOf(eventDefinitionsOf(node)[0] ?? node) ?? nameOf(node))?.toLowerCase();

/** The elements of a file and the ways between them, indexed once so that no question has to search the file. */
export class Graph {
  readonly nodes: Node[];
  /** Sequence flows that do not lead from one element to another of the same scope. */
  readonly brokenFlows: Node[] = [];
  /** The processes that run side by side, with the main one first. */
  readonly pools: Node[];
  /** Call activities that lead back to their own process, and so are not followed. */
  readonly circularCalls = new Set<Node>();
  readonly #members: Map<Node, Node[]>;
  readonly #from: Map<Node, Edge[]>;
  readonly #into: Map<Node, Edge[]>;
  readonly #boundaries: Map<Node | undefined, Node[]>;
  readonly #roots: Map<string, Node>;
  readonly #messages: Map<Node | undefined, Node[]>;

  constructor(definitions: Node) {
    const processes = processesOf(definitions);
    const elements = processes.flatMap(elementsIn);
    this.nodes = elements.filter((each) => is(each, 'FlowNode'));
    this.#roots = new Map(definitions.rootElements?.map((root) => [root.id, root]));
    this.#members = Map.groupBy(this.nodes, (node) => this.scopeOf(node));
    this.#boundaries = Map.groupBy(this.nodes, ({ attachedToRef }) => attachedToRef);
    this.#messages = Map.groupBy(messageFlowsOf(definitions), ({ sourceRef }) => sourceRef);
    const artifacts = [...(definitions.rootElements ?? []), ...elements].flatMap((scope) => scope.artifacts ?? []);
    const edges = [...this.#sequences(elements), ...this.#links(), ...this.#compensations(artifacts)];
    this.#from = Map.groupBy(edges, ({ from }) => from);
    this.#into = Map.groupBy(edges, ({ to }) => to);
    this.pools = this.#poolsAmong(processes);
  }

  /** Some programs write a boundary event inside the sub-process that it sits on. */
  scopeOf(node: Node): Node {
    return (node.attachedToRef ?? node).$parent as Node;
  }

  membersOf(scope: Node): Node[] {
    return this.#members.get(scope) ?? [];
  }

  from(node: Node): Edge[] {
    return this.#from.get(node) ?? [];
  }

  into(node: Node): Edge[] {
    return this.#into.get(node) ?? [];
  }

  boundariesOf(node: Node): Node[] {
    return this.#boundaries.get(node) ?? [];
  }

  /** The process or global task of this file that a call activity names. */
  calledBy({ calledElement = '' }: Node): Node | undefined {
    return this.#roots.get(calledElement.trim());
  }

  /** The scope that a sub-process or call activity runs, unless that is empty. */
  insideOf(node: Node): Node | undefined {
    const scope = this.circularCalls.has(node) ? undefined : (this.calledBy(node) ?? node);
    return scope && this.#members.has(scope) ? scope : undefined;
  }

  /** The elements that its message flows lead to. A message to a pool is for that pool's start. */
  receiversOf(node: Node): Node[] {
    return (this.#messages.get(node) ?? []).flatMap(({ targetRef }) => {
      if (targetRef?.processRef)
        return this.membersOf(targetRef.processRef).filter(
          (each) => is(each, 'StartEvent') && isEventOf(each, 'Message'),
        );
      return targetRef && is(targetRef, 'FlowNode') ? targetRef : [];
    });
  }

  /** Where a scope begins: at its start events, and at each activity that nothing leads to, as the specification says. */
  startsOf(scope: Node): Node[] {
    const members = this.membersOf(scope);
    const all = members.filter((node) => is(node, 'StartEvent'));
    // These can only set off an event sub-process, but some programs write them beside its parent's start.
    const proper = all.filter((node) => !['Error', 'Escalation', 'Compensate'].some((type) => isEventOf(node, type)));
    const events = scope.triggeredByEvent || proper.length === 0 ? all : proper;
    const loose = members.filter(
      (node) =>
        this.into(node).length === 0 &&
        (events.length === 0 ? !is(node, 'BoundaryEvent') && !isLinkCatch(node) : is(node, 'Activity')) &&
        !node.triggeredByEvent &&
        !node.isForCompensation,
    );
    return [...events, ...loose];
  }

  /** The elements of its scope from which a token can come to it, with itself. */
  upstreamOf(node: Node): Set<Node> {
    const found = new Set([node]);
    for (const each of found) {
      for (const { from } of this.into(each)) found.add(from);
      found.add(each.attachedToRef ?? each);
    }
    return found;
  }

  /** The scopes that these run, at any depth, with themselves. */
  scopesUnder(scopes: Node[]): Set<Node> {
    const found = new Set(scopes);
    for (const scope of found) for (const node of this.membersOf(scope)) found.add(this.insideOf(node) ?? scope);
    return found;
  }

  #sequences(elements: Node[]): Edge[] {
    return elements.flatMap((flow) => {
      if (!is(flow, 'SequenceFlow')) return [];
      const { sourceRef: from, targetRef: to } = flow;
      if (from && to && is(from, 'FlowNode') && is(to, 'FlowNode') && this.scopeOf(from) === this.scopeOf(to))
        return { flow, from, to };
      this.brokenFlows.push(flow);
      return [];
    });
  }

  #links(): Edge[] {
    return [...this.#members.values()].flatMap((members) => {
      const catches = members.filter(isLinkCatch);
      const byName = new Map(catches.map((node) => [linkNameOf(node), node]));
      return members.filter(isLinkThrow).flatMap((from) => {
        const named = eventDefinitionsOf(from)[0]?.target?.$parent;
        const to =
          catches.length === 1 ? catches[0] : named && catches.includes(named) ? named : byName.get(linkNameOf(from));
        return to ? { flow: from, from, to } : [];
      });
    });
  }

  #compensations(artifacts: Node[]): Edge[] {
    return artifacts.flatMap(({ sourceRef, targetRef }) => {
      const ends = [sourceRef ?? [], targetRef ?? []].flat();
      const from = ends.find((end) => is(end, 'BoundaryEvent') && isEventOf(end, 'Compensate'));
      const to = ends.find((end) => is(end, 'Activity'));
      return from && to ? { flow: from, from, to } : [];
    });
  }

  #poolsAmong(processes: Node[]): Node[] {
    const called = new Set(this.nodes.map((node) => this.calledBy(node)));
    const receivers = new Set(this.nodes.flatMap((node) => this.receiversOf(node)));
    const beginsByItself = (process: Node) =>
      this.startsOf(process).some((start) => !receivers.has(start) && !isEventOf(start, 'Signal'));
    const ranked = processes
      .map((process) => {
        const size = this.membersOf(process).length;
        return { process, size, rank: size === 0 ? 3 : called.has(process) ? 2 : beginsByItself(process) ? 0 : 1 };
      })
      .toSorted((a, b) => a.rank - b.rank || b.size - a.size);
    const [seen, onPath] = [new Set<Node>(), new Set<Node>()];
    const enter = (scope: Node) => {
      seen.add(scope);
      onPath.add(scope);
      for (const node of this.membersOf(scope)) {
        const inside = this.insideOf(node);
        if (inside && onPath.has(inside)) this.circularCalls.add(node);
        else if (inside && !seen.has(inside)) enter(inside);
      }
      onPath.delete(scope);
    };
    return ranked.flatMap(({ process, size }, place) => {
      if (seen.has(process) || (size === 0 && place > 0)) return [];
      enter(process);
      return process;
    });
  }
}
