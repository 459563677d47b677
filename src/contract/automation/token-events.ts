import { type Element, type FlowGraph, catches, isCatch } from './flow-graph.ts';
import type { Throw } from './flow.ts';
import type { Task } from './task.ts';
import { type Frame, type Next, Place, Visit, type Visits } from './token-frames.ts';
import { type Token, joined } from './token.ts';

/** Waits for events, and brings what is thrown to those that wait. */
export class Events {
  readonly #graph: FlowGraph;
  readonly #visits: Visits;
  /** Messages that came before their receiver was ready. */
  #mail: { receivers: Element[]; token: Token }[] = [];

  constructor(graph: FlowGraph, visits: Visits) {
    this.#graph = graph;
    this.#visits = visits;
  }

  /** Holds a token up until the event comes. If a person says that it never will, the token goes no further. */
  await(place: Place, parent: Frame, step: Element, token: Token, next: Next): void {
    this.#visits.begin(parent, step, token, { awaits: this.#sourceOf(step) ?? 'person' }, (after, { flows }) => {
      if (flows?.length !== 0) return next(after);
      if (place.all().some((frame) => frame instanceof Visit && !frame.isAside)) return;
      const drop = () => {
        place.scope.isCutShort = true;
        this.#visits.remove(place);
      };
      // A partner may well wait for a message that this instance has no need to send.
      if (this.#graph.isInMainPool(step)) this.#visits.begin(place, step, after, { isUncaught: true }, drop);
      else drop();
    });
  }

  /** Waits beside whatever goes on in `frame`. An event that does not interrupt may come again. */
  watch(frame: Frame, step: Element, next: Next, first = frame.token, time = 1, cameAt?: string): void {
    const { node, interrupts } = step.flow;
    if (isCatch(step, 'compensation')) return;
    const awaits = this.#sourceOf(step) ?? 'report';
    const { task } = this.#visits.begin(frame, step, first, { awaits, cameAt }, (token) => {
      const times = node.kind === 'timer' && awaits === 'time' ? (node.times ?? 1) : 'endless';
      if (!interrupts && (times === 'endless' || time < times))
        this.watch(frame, step, next, first, time + 1, task.key);
      next(token);
    });
  }

  trigger(visit: Visit, cause: Token): void {
    this.#visits.stop(visit, 'complete');
    this.#visits.end(visit, {}, joined([visit.token, cause], visit.token));
  }

  send(step: Element, token: Token): void {
    this.#mail.push(...this.#graph.receiversOf(step).map((receivers) => ({ receivers, token })));
  }

  /** Delivers one message, if there is one. It is kept for a receiver in the flow, but not for one that waits aside. */
  deliver(): boolean {
    for (const message of this.#mail) {
      const waiting = this.#waiting().filter(({ step }) => message.receivers.includes(step));
      const receiver = waiting.find(({ isAside }) => !isAside) ?? waiting[0];
      if (!receiver) continue;
      this.#mail = this.#mail.filter((other) => other !== message);
      this.trigger(receiver, message.token);
      return true;
    }
    this.#mail = this.#mail.filter(({ receivers }) =>
      receivers.some((step) => isCatch(step, 'message') && !step.flow.attachedTo && step.flow.start !== 'one'),
    );
    return false;
  }

  broadcast(signal: Throw, token: Token): void {
    for (const visit of this.#waiting()) if (!visit.isOver && catches(visit.step, signal)) this.trigger(visit, token);
  }

  /** The nearest event around `from` that catches this. One that names it comes before one that catches all. */
  catcherOf(from: Frame, thrown: Throw): Visit | undefined {
    return this.#nearest(from, (step) => catches(step, thrown));
  }

  /** The error event that takes a failed step: one that catches all, or one that nothing else would raise. */
  guardOf(from: Frame): Visit | undefined {
    return this.#nearest(
      from,
      (step) => isCatch(step, 'error') && (catches(step, { type: 'error' }) || !this.#graph.isCaused(step)),
    );
  }

  /** When nothing is left that could cause the events that tokens wait for, a person is asked about them. */
  askIfIdle(): void {
    const holding = [...this.#visits.open.values()].filter(({ isAside }) => !isAside);
    const others = holding.filter(({ task }) => task.awaits !== 'process');
    for (const visit of holding) {
      const { parent, step, token, task, onEnd } = visit;
      const isIdle = others.every((other) => other.task.awaits === 'time' && other.parent === parent);
      if (task.awaits !== 'process' || !isIdle) continue;
      this.#visits.remove(visit);
      this.#visits.begin(parent, step, token, { awaits: 'decide' }, onEnd);
    }
  }

  #waiting(): Visit[] {
    return [...this.#visits.open.values()].filter(({ task }) => task.awaits);
  }

  /** Nothing if it comes from outside. */
  #sourceOf(step: Element): Task['awaits'] {
    const { node } = step.flow;
    if (
      node.kind === 'timer' &&
      Object.entries(node).some(([name, value]) => /^(ms|months|at|cron)$/.test(name) && value !== undefined)
    )
      return 'time';
    return this.#graph.isCaused(step) ? 'process' : undefined;
  }

  #nearest(from: Frame, fits: (step: Element) => boolean): Visit | undefined {
    // An event sub-process does not catch what it throws itself.
    for (let inner = from, frame: Frame | undefined = from; frame; inner = frame, frame = frame.parent) {
      const own = inner instanceof Place && inner.step.flow.isTriggered ? inner.step.flow.inside : undefined;
      const fitting = [...frame.children].filter(
        (child): child is Visit =>
          child instanceof Visit && child.isAside && fits(child.step) && (!own || child.step.flow.scope !== own),
      );
      const found = fitting.find(({ step: { flow } }) => 'name' in flow.node && flow.node.name) ?? fitting[0];
      if (found) return found;
    }
    return undefined;
  }
}
