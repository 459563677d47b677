import type { Step } from '../../../../contract/automation/workflows.ts';
import { LIMITS } from '../../../../contract/platform/limits.ts';
import type { UserError } from '../../../platform/errors.ts';
import { type Node, is, nameOf, readBpmn, vendorSetting } from '../diagram/bpmn.ts';
import { Compiled } from './compile.ts';
import { findings } from './findings.ts';
import { Graph } from './graph.ts';

export interface Saved {
  id: string;
  name: string;
  version: number;
  xml: string;
}

/** What a call activity comes to. Without steps it is a person's task. */
export interface SavedCall {
  steps?: Step[];
  note: UserError;
}

/** With a prefix on every id, so that two files may use the same ones. Ids from further calls have theirs already. */
function prefixed(steps: Step[], prefix: string, { id: savedId, version }: Saved): Step[] {
  const own = (id: string) => (id.includes('/') ? id : `${prefix}/${id}`);
  const ownIfAny = (id: string | undefined) => id && own(id);
  return steps.map(({ flow, ...step }) => ({
    ...step,
    id: own(step.id),
    dependsOn: step.dependsOn.map(own),
    flow: flow && {
      calledProcess: { id: savedId, version },
      ...flow,
      node: flow.node.kind === 'throw' ? { ...flow.node, activity: ownIfAny(flow.node.activity) } : flow.node,
      to: flow.to.map((arrow) => ({ ...arrow, id: own(arrow.id), step: own(arrow.step) })),
      scope: ownIfAny(flow.scope),
      inside: ownIfAny(flow.inside),
      attachedTo: ownIfAny(flow.attachedTo),
      sends: flow.sends?.map(own),
      joins: flow.joins?.map(own),
    },
  }));
}

/**
 * Compiles a file together with the saved processes that it calls, as they are now. `find` gives those that go by a name
 * or an id, newest first.
 */
export async function compileWithCalls(
  { xml, id }: { xml: string; id?: string },
  find: (key: string) => Saved[],
): Promise<{ compiled: Compiled; called: Saved[] }> {
  const known = new Map<string, SavedCall>();
  const called: Saved[] = [];

  async function callOf(node: Node, callers: (string | undefined)[]): Promise<SavedCall> {
    const keys = [node.calledElement?.trim() || vendorSetting(node, 'processId'), nameOf(node)];
    const [saved, ...others] =
      keys.map((key) => (key ? find(key.slice(0, LIMITS.titleChars)) : [])).find((found) => found.length > 0) ?? [];
    if (!saved) return { note: findings.callNotFound() };
    if (others.some(({ name }) => name !== saved.name)) return { note: findings.callUnclear() };
    if (callers.includes(saved.id)) return { note: findings.callsItself() };
    if (!known.has(saved.id)) {
      const compiled = await compile(saved.xml, [...callers, saved.id]);
      const { name } = saved;
      if (compiled.faults.length === 0 && compiled.hasOnePool) {
        const steps = prefixed(compiled.steps(), `call${called.push(saved)}`, saved);
        known.set(saved.id, { steps, note: findings.callsSaved({ name }) });
      } else known.set(saved.id, { note: findings.callCannotRun({ name }) });
    }
    return known.get(saved.id) as SavedCall;
  }

  async function compile(text: string, callers: (string | undefined)[]): Promise<Compiled> {
    const definitions = await readBpmn(text);
    const [graph, calls] = [new Graph(definitions), new Map<Node, SavedCall>()];
    for (const node of graph.nodes)
      if (is(node, 'CallActivity') && !graph.calledBy(node)) calls.set(node, await callOf(node, callers));
    return new Compiled(definitions, calls);
  }

  return { compiled: await compile(xml, [id]), called };
}
