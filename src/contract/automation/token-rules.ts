import { type Element, FlowGraph, isCatch, isEvent } from './flow-graph.ts';
import type { Throw } from './flow.ts';
import { CAUGHT, type Outcome } from './task.ts';
import { Events } from './token-events.ts';
import { type Completed, type Frame, type Next, Place, Scope, Visits, tokensIn } from './token-frames.ts';
import { arrive, heldIn, release } from './token-joins.ts';
import { repeat } from './token-loops.ts';
import { FIRST_TOKEN, type Token, branched, joined, judged, met } from './token.ts';
import type { Step } from './workflows.ts';

const ignore = () => {};
const isFatal = ({ type }: Throw) => type === 'error' || type === 'cancel';

/**
 * The token rules of BPMN 2.0.2, chapter 13. It reads no clock and waits for nothing: the same endings in the same
 * order always open and stop the same visits.
 */
export class Tokens {
  readonly visits = new Visits();
  readonly #graph: FlowGraph;
  readonly #events: Events;
  readonly #root = new Scope(undefined, FIRST_TOKEN, ignore);

  /** Each pool begins at once, unless all its starts wait for another's message or signal. */
  constructor(steps: Step[]) {
    const graph = (this.#graph = new FlowGraph(steps));
    this.#events = new Events(graph, this.visits);
    const isWaiting = (start: Element) =>
      start.flow.start === 'one' && !isCatch(start, 'condition') && graph.isCaused(start);
    const isCircle = graph.pools.every((pool) => graph.startsOf(pool).every(isWaiting));
    for (const pool of graph.pools) {
      const open = (token: Token) => this.#open(new Scope(this.#root, token, ignore), pool);
      const starts = graph.startsOf(pool);
      for (const start of starts.filter(isWaiting))
        this.#events.watch(this.#root, start, (token) => this.#leave(new Place(open(token), start, token), token));
      const free = starts.filter((start) => !isWaiting(start) || (isCircle && start === graph.steps[0]));
      if (free.length > 0) this.#start(open(FIRST_TOKEN), free);
    }
    this.#settle();
  }

  /** The ending of a visit that has been stopped meanwhile changes nothing. */
  end(key: string, outcome: Partial<Outcome>): void {
    const visit = this.visits.open.get(key);
    if (!visit) return;
    this.visits.end(visit, outcome);
    this.#settle();
  }

  /** Goes on until nothing more follows without a visit's ending. */
  #settle(): void {
    const scopes = () =>
      this.#root
        .all()
        .filter((frame) => frame instanceof Scope)
        .slice(1);
    while (this.#events.deliver() || scopes().some((scope) => this.#advance(scope)));
    if (this.#root.all().some((frame) => frame instanceof Place)) this.#events.askIfIdle();
    else this.visits.clear(this.#root);
  }

  /** Lets one gateway pass, or ends the scope if it is empty. Tells whether anything changed. */
  #advance(scope: Scope): boolean {
    for (const [step, join] of scope.joins) {
      const tokens = release(this.#graph, scope, step, join);
      if (tokens.length === 0) continue;
      this.#enter(scope, step, met(tokens));
      return true;
    }
    if (scope.places.length > 0) return false;
    const { steps } = this.#graph;
    const [stuck] = heldIn(scope).toSorted(([a], [b]) => steps.indexOf(a) - steps.indexOf(b));
    if (stuck) {
      const [step, { queues }] = stuck;
      const place = new Place(scope, step, met([...queues.values()].flat()));
      scope.joins.delete(step);
      this.visits.begin(place, step, place.token, { isStuck: true }, (token, outcome) =>
        this.#leave(place, token, outcome),
      );
    } else if (scope.isCutShort && scope.parent !== this.#root) {
      // What follows a sub-process must not begin as if the event had come.
      let around = scope.parent;
      while (around && !(around instanceof Place)) around = around.parent;
      if (around) around.scope.isCutShort = true;
      this.visits.remove(around ?? scope);
    } else {
      this.visits.remove(scope);
      scope.onEnd(joined(scope.ended.length > 0 ? scope.ended : [scope.token], scope.token));
    }
    return true;
  }

  /** Makes a scope's event sub-processes ready. */
  #open(scope: Scope, id: string | undefined): Scope {
    for (const { handler, start } of this.#graph.triggersIn(id))
      this.#events.watch(scope, start, (cause) => {
        // Each ring of a cycle leaves a token, and a replay must not go through them all each time.
        const [last] = scope.ended.slice(-1);
        if (last) scope.ended.push({ ...joined(scope.ended.splice(0), last), heads: last.heads });
        const token = joined([...tokensIn(scope), cause], cause);
        if (start.flow.interrupts) this.visits.clear(scope);
        const place = new Place(scope, handler, token);
        const inner = new Scope(place, token, (after) => this.#leave(place, after), scope.completed);
        this.#leave(new Place(this.#open(inner, handler.flow.inside), start, token), token);
      });
    return scope;
  }

  #start(scope: Scope, starts: Element[]): void {
    const { token } = scope;
    const options = starts.filter(({ flow }) => flow.start === 'one');
    const [first, second] = options;
    const begin = (chosen?: Element) => {
      const steps = starts.filter((step) => step === chosen || !options.includes(step));
      steps.forEach((step, index) => this.#enter(scope, step, steps.length > 1 ? branched(token, index) : token));
    };
    if (!first || !second) return begin(first);
    const place = new Place(scope, first, token);
    this.visits.begin(
      place,
      first,
      token,
      { purpose: 'start', starts: options.map(({ id }) => id) },
      (_token, { verdict }) => {
        this.visits.remove(place);
        begin(this.#graph.get(verdict) ?? first);
      },
    );
  }

  #enter(scope: Scope, step: Element, token: Token): void {
    const place = new Place(scope, step, token);
    for (const boundary of this.#graph.boundariesOf(step.id))
      this.#events.watch(place, boundary, (cause) => this.#cross(place, boundary, cause));
    if (step.flow.node.kind === 'gateway')
      this.visits.begin(place, step, token, {}, (after, outcome) =>
        step.flow.races ? this.#race(place, after) : this.#leave(place, after, outcome),
      );
    else repeat(this.visits, place, this.#once.bind(this, place), (after) => this.#leave(place, after));
  }

  #once(place: Place, frame: Frame, token: Token, next: Next): void {
    const { step, scope } = place;
    const { node, inside, start, loop } = step.flow;
    const within: Completed[] = [];
    const done: Next = (after) => {
      if (inside !== undefined || this.#graph.boundariesOf(step.id).length > 0)
        scope.completed.push({ step, token: after, within });
      if (loop) this.#events.send(step, after);
      next(after);
    };
    if (isEvent(step) && start !== 'one') return this.#events.await(place, frame, step, token, done);
    const details = {
      isGuarded: (node.kind === 'agent' && !!this.#events.guardOf(place)) || undefined,
      isUncaught: (node.kind === 'throw' && isFatal(node) && !this.#events.catcherOf(place, node)) || undefined,
    };
    const visit = this.visits.begin(frame, step, token, details, (after, { verdict }) => {
      if (verdict === CAUGHT) {
        this.visits.stop(visit, 'cancelled');
        const catcher = this.#events.guardOf(place);
        if (catcher) this.#events.trigger(catcher, token);
        this.visits.remove(place);
      } else if (node.kind === 'throw') this.#throw(place, node, after, done);
      else if (inside === undefined) done(after);
      else {
        // A process that is called begins at its plain start, whatever others it has.
        const starts = this.#graph.startsOf(inside);
        const plain = starts.filter((each) => each.flow.start === 'all' || !isEvent(each));
        this.#start(this.#open(new Scope(frame, after, done, within), inside), plain.length > 0 ? plain : starts);
      }
    });
  }

  #race(place: Place, token: Token): void {
    const events = place.step.flow.to.flatMap(({ step }) => this.#graph.get(step) ?? []);
    for (const event of events)
      this.#events.await(place, place, event, token, (after) => {
        this.visits.remove(place);
        this.#leave(new Place(place.scope, event, after), after);
      });
    if (events.length === 0) this.#leave(place, token);
  }

  /** A boundary event has come. */
  #cross(host: Place, boundary: Element, cause: Token): void {
    const token = joined([...tokensIn(host), cause], cause);
    const transactions = host
      .all()
      .filter(
        (frame): frame is Scope => frame instanceof Scope && !(frame.parent instanceof Place && frame.parent !== host),
      );
    if (boundary.flow.interrupts) this.visits.remove(host);
    const place = new Place(host.scope, boundary, { ...token, heads: cause.heads });
    const undone = isCatch(boundary, 'cancel') ? transactions.flatMap(({ completed }) => completed.splice(0)) : [];
    this.#compensate(place, undone, place.token, (after) => this.#leave(place, after));
  }

  #throw(place: Place, thrown: Throw, token: Token, next: Next): void {
    const { scope } = place;
    const { type, activity } = thrown;
    if (type === 'compensation') {
      const undone = scope.completed.filter(({ step }) => !activity || step.id === activity);
      scope.completed.splice(0, Infinity, ...scope.completed.filter((each) => !undone.includes(each)));
      return this.#compensate(place, undone, token, next);
    }
    const catcher = isFatal(thrown) || type === 'escalation' ? this.#events.catcherOf(place, thrown) : undefined;
    if (catcher) this.#events.trigger(catcher, token);
    else if (type === 'signal') this.#events.broadcast(thrown, token);
    else if (type === 'terminate') {
      scope.ended.push(...tokensIn(scope), token);
      this.visits.clear(scope);
    } else if (isFatal(thrown)) return this.#abandon(place, type, token);
    if (!place.isOver) next(token);
  }

  /** An error or a cancel that nothing catches ends its whole process, which must not go on as if all were well. */
  #abandon({ scope, step }: Place, type: Throw['type'], token: Token): void {
    let pool: Frame = scope;
    while (pool.parent && pool.parent !== this.#root) pool = pool.parent;
    this.visits.remove(pool);
    const place = new Place(new Scope(this.#root, token, ignore), step, token);
    this.#compensate(place, type === 'cancel' ? scope.completed : [], token, () => this.visits.remove(place));
  }

  /** Takes activities back one by one, the latest first. */
  #compensate(place: Place, undone: Completed[], token: Token, next: Next): void {
    for (let last = undone.pop(); last; last = undone.pop()) {
      const { step, within } = last;
      const handlers = [
        ...this.#graph.boundariesOf(step.id),
        ...this.#graph.triggersIn(step.flow.inside).map(({ start }) => start),
      ];
      const handler = handlers.find((each) => isCatch(each, 'compensation'));
      if (!handler) {
        undone.push(...within);
        continue;
      }
      // The handler knows what its activity knew.
      const first = { ...last.token, depth: token.depth };
      const goOn: Next = (after) => this.#compensate(place, undone, joined([token, after], token), next);
      const event = new Place(new Scope(place, first, goOn, within), handler, first);
      return void this.visits.begin(event, handler, first, {}, (after) => this.#leave(event, after));
    }
    next(token);
  }

  /** `outcome` is that of the visit which chose the flows. */
  #leave(place: Place, token: Token, outcome?: Partial<Outcome>): void {
    const { scope, step } = place;
    const { to, chooses, choosesSome } = step.flow;
    if (!outcome && (chooses || choosesSome)) {
      // Its work is done, so its boundary events no longer count.
      this.visits.remove(place);
      const routing = new Place(scope, step, token);
      return void this.visits.begin(routing, step, token, { purpose: 'route' }, (_token, chosen) =>
        this.#leave(routing, token, chosen),
      );
    }
    this.visits.remove(place);
    if (!step.flow.loop) this.#events.send(step, token);
    const flows = to.filter(({ id }) =>
      chooses ? id === outcome?.verdict : !choosesSome || outcome?.flows?.includes(id),
    );
    const left = judged(token, step);
    if (flows.length === 0) scope.ended.push(left);
    for (const [index, { id, step: target }] of flows.entries()) {
      const [onward, moved] = [this.#graph.get(target), flows.length > 1 ? branched(left, index) : left];
      if (onward?.flow.joins) arrive(scope, onward, id, moved);
      else if (onward) this.#enter(scope, onward, moved);
    }
  }
}
