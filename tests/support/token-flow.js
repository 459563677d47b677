import { followFlows } from '../../src/contract/automation/token-flow.ts';

/** Steps from `{ id: [targets, flow] }`. The first is the start, and any other is a person's unless its flow says otherwise. */
export function stepsOf(elements) {
  const entries = Object.entries(elements).map(([id, [to = '', flow = {}]]) => [
    id,
    to.split(' ').filter(Boolean),
    flow,
  ]);
  return entries.map(([id, to, flow], index) => ({
    id,
    title: id,
    flow: {
      node: index === 0 || flow.start || flow.inside ? { kind: 'event' } : { kind: 'person', form: [], choices: [] },
      scope: 'main',
      start: index === 0 ? 'one' : undefined,
      ...flow,
      to: to.map((step) => ({ id: `${id}-${step}`, step, isAsked: flow.choosesSome })),
      joins: flow.joins && entries.flatMap(([from, targets]) => (targets.includes(id) ? `${from}-${id}` : [])),
    },
  }));
}

export const gateway = (flow) => ({ node: { kind: 'gateway' }, ...flow });
export const catching = (type, name, flow) => ({ node: { kind: 'catch', type, name }, ...flow });
export const throwing = (type, name, flow) => ({ node: { kind: 'throw', type, name }, ...flow });
export const timer = (flow, times) => ({ node: { kind: 'timer', ms: 1, times }, ...flow });

async function settle() {
  for (let turn = 0; turn < 30; turn++) await Promise.resolve();
}

/** Stands in for the server: it stores visits as the performer does, and ends them when it is told to. */
export class Stage {
  visits = new Map();
  /** The keys of the endings, in their order. */
  endings = [];
  /** The keys that were begun again after they had ended. */
  repeated = [];
  status;
  #steps;
  #open = new Map();
  #unheard = [];

  constructor(steps) {
    this.#steps = steps;
  }

  get open() {
    return [...this.#open.values()].map(({ task }) => task);
  }

  /** Begins an execution from the record. An earlier one is dead, and nothing that it does counts. */
  async restart() {
    const open = (this.#open = new Map());
    this.#unheard = [];
    this.status = undefined;
    const act = (task) => {
      const { key, step, stop, purpose } = task;
      const { promise, resolve } = Promise.withResolvers();
      if (open !== this.#open) return promise;
      const visit = this.visits.get(key) ?? { key, id: step.id, purpose, status: 'waiting' };
      this.visits.set(key, visit);
      if (stop) {
        visit.status = stop;
        open.get(key)?.resolve({ status: 'halted' });
        open.delete(key);
        resolve({ status: 'complete' });
      } else {
        if (visit.status !== 'waiting') this.repeated.push(key);
        open.set(key, { task, resolve });
      }
      return promise;
    };
    const record = structuredClone([...this.visits.values()]);
    void followFlows(this.#steps, act, record).then((status) => open === this.#open && (this.status = status));
    await settle();
  }

  /** Stores an ending, of which the engine has not heard yet. */
  store(key, outcome = {}) {
    const { resolve } = this.#open.get(key);
    this.#open.delete(key);
    const ending = outcome.status ? outcome : { status: 'complete', order: this.endings.push(key), ...outcome };
    if (ending.order) Object.assign(this.visits.get(key), ending);
    this.#unheard.push(() => resolve(ending));
  }

  /** Tells the engine of the stored endings, the latest first. */
  async tell() {
    for (const say of this.#unheard.splice(0).toReversed()) {
      say();
      await settle();
    }
  }
}
