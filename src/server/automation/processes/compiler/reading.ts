import { LOOP_FIELDS } from '../../../../contract/automation/flow.ts';
import type { FormField } from '../../../../contract/platform/forms.ts';
import type { UserError } from '../../../platform/errors.ts';
import { unwrapped } from '../conditions/condition-words.ts';
import { fieldsIn, whyNotComputed } from '../conditions/conditions.ts';
import { type Node, isEventOf } from '../diagram/bpmn.ts';
import { findings } from './findings.ts';
import type { Graph } from './graph.ts';

export interface Finding {
  node: Node;
  problem: UserError;
  cause?: UserError;
}

/** What the parts of the compiler share while they read one file. */
export class Reading {
  readonly graph: Graph;
  readonly fields: FormField[];
  /** What does not keep the process from starting, but may not be what its author expects. */
  readonly notes: Finding[] = [];
  /** The element whose form has each field. Those of a called saved process have none. */
  readonly #owners: Map<FormField, Node | undefined>;
  readonly #named = new Map<Node, Set<FormField>>();

  constructor(graph: Graph, owners: Map<FormField, Node | undefined>) {
    [this.graph, this.fields, this.#owners] = [graph, [...owners.keys()], owners];
  }

  note(node: Node, problem: UserError, cause?: UserError): void {
    this.notes.push({ node, problem, cause });
  }

  /** The condition, if it can be computed. Otherwise the element gets a note that says why not. */
  computed(node: Node, condition: string, { isOfLoop = false } = {}): string | undefined {
    const fields = fieldsIn(condition, isOfLoop ? [...this.fields, ...LOOP_FIELDS] : this.fields);
    const why = whyNotComputed(condition, fields) ?? this.#whyTooEarly(node, condition, fields);
    if (why) this.note(node, findings.conditionAsked({ text: excerpt(unwrapped(condition)) }), why);
    else this.use(node, fields);
    return why ? undefined : condition;
  }

  /** A field that is only filled in later would always be empty here. A conditional event does hear of later answers. */
  #whyTooEarly(node: Node, condition: string, fields: FormField[]): UserError | undefined {
    const { graph } = this;
    const scope = graph.scopeOf(node);
    if (isEventOf(node, 'Conditional') || !graph.pools.includes(scope)) return undefined;
    const upstream = graph.upstreamOf(node);
    const earlier = fields.filter((field) => {
      const owner = this.#owners.get(field);
      return !owner || upstream.has(owner) || graph.scopeOf(owner) !== scope;
    });
    return earlier.length < fields.length && whyNotComputed(condition, earlier) ? findings.askedLater() : undefined;
  }

  use(node: Node, fields: FormField[]): void {
    this.#named.set(node, new Set([...(this.#named.get(node) ?? []), ...fields]));
  }

  /** The fields that an element's conditions may name. */
  fieldsOf(node: Node): FormField[] | undefined {
    const fields = this.#named.get(node);
    return fields && [...fields];
  }
}

export const excerpt = (text: string) => text.replace(/\s+/g, ' ').replace(/^(.{80}).+$/su, '$1…');
