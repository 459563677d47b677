import { type FlowGraph, isCatch, isEvent } from '../../../../contract/automation/flow-graph.ts';
import type { Throw } from '../../../../contract/automation/flow.ts';
import { type Element, allInside, handlerOf, isAtOrInside, isInside, isWork, triggersOf } from './elements.ts';
import { fire, freeStuck, waysOut } from './gateways.ts';
import { type Marking, type Token, isBusy, tokenMaker, without } from './marking.ts';
import type { Matching } from './matching.ts';
import { Messages } from './messages.ts';

/** Unread messages pile up no further, so that a loop that only sends has an end of states. */
const MOST_MAIL = 20;

/** Something that may happen next, and all that it may lead to. */
export interface Happening {
  /** Absent if nothing of it could show in a log. */
  element?: Element;
  outcomes: Iterable<Marking>;
  /** It adds tokens here, and may do so again and again. */
  spawns?: Element[];
}

const repeats = ({ flow: { node } }: Element) => node.kind !== 'timer' || (node.times ?? 1) !== 1;

const cutsIn = ({ flow: { node, isTriggered, inside, loop }, boundaries }: Element) =>
  isTriggered || (boundaries.length > 0 && !!(inside ?? loop)) || (node.kind === 'throw' && node.type !== 'message');

/** No condition is computed, so a person is asked. */
const isAsked = ({ flow: { node, to, chooses, choosesSome } }: Element) =>
  node.kind === 'gateway' &&
  to.length > 1 &&
  (choosesSome ? to.some((arrow) => arrow.isAsked) : chooses && !to.some((arrow) => arrow.condition));

function mayBeLeftOut({ flow: { loop } }: Element): boolean {
  if (loop?.kind === 'each') return !(Number(loop.count.computed) > 0);
  return loop?.isTestedFirst === true;
}

/**
 * The token rules of a compiled model, as a game in which every choice is open. The engine follows one way, by its
 * data and its clock. A log has neither, so here a condition may go either way and an event may come at any time.
 */
export class TokenGame {
  readonly #token = tokenMaker();
  readonly #graph: FlowGraph;
  readonly #pools: Element[];
  readonly #labels: Matching['labels'];
  readonly #messages: Messages;
  readonly #handlers: Element[];
  /** Whether anything can cut in while a choice is open. If not, choices are made at once, which saves many states. */
  readonly #isTimingFelt: boolean;

  constructor({ graph, pools, labels }: Matching) {
    this.#graph = graph;
    this.#pools = pools;
    this.#labels = labels;
    this.#messages = new Messages(graph, pools);
    this.#handlers = pools.flatMap(allInside).flatMap((element) => handlerOf(element) ?? []);
    this.#isTimingFelt = pools.flatMap(allInside).some(cutsIn);
  }

  /** A pool begins at once unless another one starts it. Beside the first, one that waits for an event need not begin. */
  *beginnings(pools = this.#pools, marking: Marking = []): Generator<Marking> {
    const [pool, ...rest] = pools;
    if (!pool) return yield marking;
    const startsOf = ({ children }: Element) => children.filter(({ flow }) => flow.start);
    const isFree = (start: Element) => start.flow.start === 'all' || !this.#messages.isSentTo(start);
    const isFirst = pool === (this.#pools.find((each) => startsOf(each).some(isFree)) ?? this.#pools[0]);
    const [starts, free] = [startsOf(pool), startsOf(pool).filter(isFree)];
    for (const begun of this.#open(
      [...marking, this.#token('runs', pool)],
      free.length === 0 && isFirst ? starts : free,
    ))
      yield* this.beginnings(rest, begun);
    if (!isFirst && (free.length < starts.length || free.every(isEvent))) yield* this.beginnings(rest, marking);
  }

  /** What follows by itself, one step at a time. Undefined once all tokens wait. */
  advance(marking: Marking): Iterable<Marking> | undefined {
    const ready = marking.find(({ kind }) => kind === 'ready');
    if (ready) return this.#begin(without(marking, ready), ready.at);
    for (const token of marking) {
      const outcomes = this.#release(marking, token);
      if (outcomes) return outcomes;
    }
    const freed = freeStuck(this.#token, marking);
    return freed && [freed];
  }

  *happenings(marking: Marking): Generator<Happening> {
    const isIdle = this.#isIdle(marking);
    for (const token of new Set(marking)) {
      const [{ kind, at }, rest] = [token, without(marking, token)];
      if (kind === 'decides') yield { outcomes: this.#decide(rest, at) };
      if (kind === 'due') yield { element: at, outcomes: this.#complete(rest, at) };
      if (kind === 'waits' && this.#isTask(at)) yield { element: at, outcomes: this.#work(rest, at) };
      else if (kind === 'waits')
        for (const event of at.flow.races ? at.next : [at]) {
          const read = this.#receive(rest, event);
          if (read || isIdle) yield { element: event, outcomes: this.#endRound(read ?? rest, event) };
          if (!read && isIdle) yield { outcomes: [rest] };
        }
      if (kind === 'waits' || kind === 'runs' || kind === 'decides') yield* this.#interruptions(marking, token);
      if (kind === 'runs' && at.flow.loop?.kind === 'each' && !at.flow.loop.isSequential)
        yield { element: at, outcomes: this.#open(marking, at.children), spawns: at.children };
    }
  }

  /** With nothing left that could send what tokens wait for, the engine lets a person say whether it comes. */
  #isIdle(marking: Marking): boolean {
    return marking.every(({ kind, at }) => {
      if (kind !== 'waits') return kind !== 'due' && kind !== 'decides';
      const awaited = (at.flow.races ? at.next : [at]).filter((event) => this.#messages.isSentTo(event));
      return awaited.length > 0 && awaited.every((event) => !this.#receive(marking, event));
    });
  }

  #isTask(element: Element): boolean {
    return isWork(element) || (element.children.length > 0 && this.#labels.has(element));
  }

  *#interruptions(marking: Marking, { kind, at }: Token): Generator<Happening> {
    const hasTriggers = kind === 'runs' && !marking.includes(this.#token('fired', at));
    for (const event of [...at.boundaries, ...(hasTriggers ? triggersOf(at) : [])]) {
      const isThrown = isCatch(event, 'compensation') || (kind === 'runs' && this.#messages.isOnlyRaised(event, at));
      const read = !isThrown && !marking.includes(this.#token('fired', event)) && this.#receive(marking, event);
      const spawns = !event.flow.interrupts && repeats(event) ? event.next : undefined;
      if (read) yield { element: event, outcomes: this.#complete(this.#setOff(read, event), event), spawns };
    }
  }

  /** Undefined while the message that it waits for has not been sent. */
  #receive(marking: Marking, event: Element): Marking | undefined {
    if (!this.#messages.isSentTo(event)) return marking;
    const mail = this.#token('mail', event);
    return marking.includes(mail) ? without(marking, mail) : undefined;
  }

  /** What a boundary event, or the start of an event sub-process, does to the work that it watches. */
  #setOff(marking: Marking, event: Element): Marking {
    const { attachedTo, interrupts } = event.flow;
    const noted = interrupts || repeats(event) ? marking : [...marking, this.#token('fired', event)];
    const parent = event.parent as Element;
    if (attachedTo) {
      const host = parent.children.find(({ id }) => id === attachedTo) as Element;
      const rest = without(
        this.#empty(noted, host),
        ...(['waits', 'runs', 'decides'] as const).map((kind) => this.#token(kind, host)),
      );
      return interrupts ? this.#forget(rest, host) : noted;
    }
    const [scope, runs] = [parent.parent as Element, this.#token('runs', parent)];
    return [...(interrupts ? [...this.#empty(noted, scope), this.#token('fired', scope)] : without(noted, runs)), runs];
  }

  #empty(marking: Marking, scope: Element): Marking {
    return marking.filter(({ at, isActive }) => !isActive || !isInside(at, scope));
  }

  /** An activity that has ended may begin anew, with its events as yet unfired. */
  #forget(marking: Marking, activity: Element): Marking {
    const isOwn = (at: Element) =>
      activity.boundaries.includes(at) || (isAtOrInside(at, activity) && !(activity.flow.isTriggered && at.flow.start));
    return marking.filter(({ kind, at }) => kind !== 'fired' || !isOwn(at));
  }

  *#open(marking: Marking, elements: Element[]): Generator<Marking> {
    const ready = (start: Element) => this.#token(this.#labels.has(start) ? 'due' : 'ready', start);
    const all = elements.filter(({ flow }) => flow.start === 'all').map((each) => this.#token('ready', each));
    const ones = elements.filter(({ flow }) => flow.start === 'one');
    if (ones.length === 0 && all.length > 0) yield [...marking, ...all];
    for (const start of ones) yield [...marking, ...all, ready(start)];
  }

  #begin(marking: Marking, element: Element): Iterable<Marking> {
    return mayBeLeftOut(element) || isAsked(element) ? this.#ask(marking, element) : this.#beginRound(marking, element);
  }

  #ask(marking: Marking, element: Element): Iterable<Marking> {
    return this.#isTimingFelt ? [[...marking, this.#token('decides', element)]] : this.#decide(marking, element);
  }

  /** Which way a gateway takes, or whether a loop does another round. */
  *#decide(marking: Marking, element: Element): Generator<Marking> {
    yield* this.#complete(this.#forget(marking, element), element);
    if (element.flow.loop) yield* this.#beginRound(marking, element);
  }

  *#beginRound(marking: Marking, element: Element): Generator<Marking> {
    const { races, start } = element.flow;
    if (this.#isTask(element) || races || (isEvent(element) && start !== 'one'))
      yield [...marking, this.#token('waits', element)];
    else if (element.children.length > 0)
      yield* this.#open([...marking, this.#token('runs', element)], element.children);
    else if (this.#labels.has(element)) yield [...marking, this.#token('due', element)];
    else yield* this.#complete(marking, element);
  }

  /** A log also shows a task that was done and failed. */
  *#work(marking: Marking, task: Element): Generator<Marking> {
    yield* this.#endRound(marking, task);
    for (const event of task.boundaries.filter(
      (each) => each.flow.interrupts && (isCatch(each, 'error') || isCatch(each, 'escalation')),
    ))
      yield* this.#come(this.#forget(marking, task), event);
  }

  #endRound(marking: Marking, element: Element): Iterable<Marking> {
    const done = handlerOf(element) ? [...marking, this.#token('done', element)] : marking;
    return element.flow.loop ? this.#ask(this.#send(done, element), element) : this.#decide(done, element);
  }

  #come(marking: Marking, event: Element): Iterable<Marking> {
    return this.#labels.has(event) ? [[...marking, this.#token('due', event)]] : this.#complete(marking, event);
  }

  #send(marking: Marking, element: Element): Marking {
    const mail = this.#messages.sentBy(element).map((target) => this.#token('mail', target));
    return [...marking, ...mail.filter((token) => marking.filter((each) => each === token).length < MOST_MAIL)];
  }

  #complete(before: Marking, element: Element): Iterable<Marking> {
    const marking = element.flow.loop ? before : this.#send(before, element);
    const { node } = element.flow;
    return node.kind === 'throw' ? this.#throw(marking, element, node) : this.#leave(marking, element);
  }

  #throw(marking: Marking, element: Element, { type, activity }: Throw): Iterable<Marking> {
    const scope = element.parent as Element;
    if (type === 'terminate') return [this.#empty(marking, scope)];
    if (type === 'error' || type === 'escalation') return this.#raise(marking, element);
    if (type !== 'compensation' && type !== 'cancel') return this.#leave(marking, element);
    const around = scope.flow.isTriggered ? (scope.parent as Element) : scope;
    const target = allInside(around).find(({ id }) => id === activity);
    const done = marking.filter(
      ({ kind, at }) => kind === 'done' && (target ? isAtOrInside(at, target) : isInside(at, around)),
    );
    const outermost = done.filter(({ at }) => !done.some((other) => isInside(at, other.at)));
    const rest = without(type === 'cancel' ? this.#empty(marking, around) : marking, ...outermost);
    const handlers = outermost.map(({ at }) => this.#token('ready', handlerOf(at) as Element));
    return [[...rest, ...handlers, this.#token('undoes', element)]];
  }

  /** An error that nothing catches ends its pool. */
  *#raise(marking: Marking, element: Element): Generator<Marking> {
    const [{ node }, catcher] = [element.flow, this.#messages.catcherOf(element)];
    const goesOn = node.kind === 'throw' && node.type === 'escalation' && !catcher?.flow.interrupts;
    const pool = this.#pools.find((each) => isInside(element, each)) as Element;
    for (const left of goesOn ? this.#leave(marking, element) : [marking])
      if (catcher) yield* this.#come(this.#setOff(left, catcher), catcher);
      else yield goesOn ? left : this.#empty(left, pool);
  }

  *#leave(marking: Marking, element: Element): Generator<Marking> {
    const tokens = element.next.map((target, place) =>
      target.flow.joins ? this.#token('arrived', target, element.flow.to[place]?.id) : this.#token('ready', target),
    );
    for (const places of waysOut(element.flow)) yield [...marking, ...places.map((place) => tokens[place] as Token)];
  }

  /** Undefined if this token must go on waiting. */
  #release(marking: Marking, token: Token): Iterable<Marking> | undefined {
    const { kind, at } = token;
    if (kind === 'runs' && !isBusy(marking, at)) return this.#endRound(without(marking, token), at);
    if (kind === 'mail' && at.flow.start === 'one' && !at.parent?.parent) {
      const runs = this.#token('runs', at.parent as Element);
      return this.#open([...without(marking, token, runs), runs], [at]);
    }
    if (kind === 'undoes') {
      const isUnderWay = (handler: Element) =>
        !isInside(at, handler) && marking.some((other) => other.isActive && isAtOrInside(other.at, handler));
      if (this.#handlers.some(isUnderWay)) return undefined;
      const { node } = at.flow;
      const rest = without(marking, token);
      return node.kind === 'throw' && node.type === 'cancel' ? this.#raise(rest, at) : this.#leave(rest, at);
    }
    const fired =
      kind === 'arrived' || (kind === 'fired' && token.by) ? fire(this.#graph, this.#token, marking, at) : undefined;
    return fired && [fired];
  }
}
