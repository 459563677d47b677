import type { Element } from './flow-graph.ts';
import type { Outcome, Task } from './task.ts';
import { type Token, passed } from './token.ts';

export type Next = (token: Token) => void;

/** Something that is under way in an instance. Frames form a tree, and ending one ends all that is within it. */
export class Frame {
  readonly parent: Frame | undefined;
  readonly children = new Set<Frame>();
  token: Token;

  constructor(parent: Frame | undefined, token: Token) {
    this.parent = parent;
    this.token = token;
    parent?.children.add(this);
  }

  get isOver(): boolean {
    return this.parent?.children.has(this) === false;
  }

  /** Itself and all that is within it, the outer ones first. */
  all(found: Frame[] = []): Frame[] {
    found.push(this);
    for (const child of this.children) child.all(found);
    return found;
  }
}

/** An activity that has ended, and that a compensation may take back. */
export interface Completed {
  step: Element;
  token: Token;
  within: Completed[];
}

/** The tokens at a joining gateway, by flow. `spent` are the flows that a complex gateway has already gone on with. */
export interface Join {
  queues: Map<string, Token[]>;
  spent?: string[];
}

/** One pass through a process or sub-process. It ends when no token is left in it. */
export class Scope extends Frame {
  readonly joins = new Map<Element, Join>();
  readonly ended: Token[] = [];
  readonly completed: Completed[];
  readonly onEnd: Next;
  /** One of its tokens waited for an event that never came, so it cannot end as drawn. */
  isCutShort = false;

  constructor(parent: Frame | undefined, token: Token, onEnd: Next, completed: Completed[] = []) {
    super(parent, token);
    this.onEnd = onEnd;
    this.completed = completed;
  }

  get places(): Place[] {
    return [...this.children].filter((child) => child instanceof Place);
  }
}

/** A token at an element. */
export class Place extends Frame {
  readonly scope: Scope;
  readonly step: Element;

  constructor(scope: Scope, step: Element, token: Token) {
    super(scope, token);
    this.scope = scope;
    this.step = step;
  }
}

function callersOf(frame: Frame | undefined): string {
  if (!frame) return '';
  return callersOf(frame.parent) + (frame instanceof Place && frame.step.flow.inside ? `${frame.step.id} ` : '');
}

type OnEnd = (token: Token, outcome: Partial<Outcome>) => void;

/** A task that has begun. */
export class Visit extends Frame {
  declare readonly parent: Frame;
  readonly step: Element;
  readonly task: Task;
  readonly onEnd: OnEnd;

  constructor(parent: Frame, step: Element, token: Token, task: Task, onEnd: OnEnd) {
    super(parent, token);
    this.step = step;
    this.task = task;
    this.onEnd = onEnd;
  }

  /** It waits for an event that may come or not, and holds no token up. */
  get isAside(): boolean {
    return this.task.awaits !== undefined && !!(this.step.flow.attachedTo ?? this.step.flow.start === 'one');
  }
}

/** The visits that are open, and those that an engine has yet to stop. */
export class Visits {
  readonly open = new Map<string, Visit>();
  readonly stopped: Task[] = [];
  readonly #uses = new Map<string, number>();

  /** Unfinished instances find their visits by these keys, so their form must not change. */
  begin(parent: Frame, step: Element, token: Token, details: Partial<Task>, onEnd: OnEnd): Visit {
    const name = `${step.id}~${[token.depth + 1, ...token.branch].join('.')}${details.purpose ? `~${details.purpose}` : ''}`;
    const uses = (this.#uses.get(name) ?? 0) + 1;
    this.#uses.set(name, uses);
    const key = uses > 1 ? `${name}~${uses}` : name;
    const task: Task = { key, step, after: token.heads, known: {}, isLastRound: false, round: token.round, ...details };
    const visit = new Visit(parent, step, token, task, onEnd);
    this.open.set(key, visit);
    return visit;
  }

  /** `cause` is the token that set its event off. */
  end(visit: Visit, outcome: Partial<Outcome>, cause = visit.token): void {
    const { task, step } = visit;
    this.#forget(visit);
    visit.onEnd(task.purpose ? cause : passed(cause, step, task.key, callersOf(visit.parent)), outcome);
  }

  stop({ task }: Visit, stop: Task['stop']): void {
    this.stopped.push({ ...task, stop });
  }

  remove(frame: Frame): void {
    for (const each of frame.all()) {
      if (each instanceof Visit && !each.isOver) {
        const isInterrupted = !each.task.awaits || (each.parent instanceof Place && each.parent.step === each.step);
        this.stop(each, isInterrupted && each !== frame ? 'cancelled' : 'skipped');
      }
      this.#forget(each);
    }
  }

  /** Takes every token out of a scope. */
  clear(scope: Scope): void {
    for (const child of scope.children) this.remove(child);
    scope.joins.clear();
  }

  #forget(frame: Frame): void {
    frame.parent?.children.delete(frame);
    if (frame instanceof Visit) this.open.delete(frame.task.key);
  }
}

/** The events on a frame and around it that wait for a report. An event sub-process's messages are no one step's affair. */
function raisedAt(frame: Frame | undefined): NonNullable<Task['raises']> {
  if (!frame) return [];
  const own = [...frame.children].flatMap((child) => {
    if (!(child instanceof Visit) || child.task.awaits !== 'report') return [];
    const { node, attachedTo } = child.step.flow;
    const isOffered = attachedTo || (node.kind === 'catch' && node.type !== 'message' && node.type !== 'signal');
    return isOffered ? { key: child.task.key, stepId: child.step.id } : [];
  });
  return [...own, ...raisedAt(frame.parent)];
}

/** A visit's task with all that its token knows. A replay passes most visits by, so this is made only when it is needed. */
export const taskOf = ({ task, token, parent }: Visit): Task => ({
  ...task,
  raises: raisedAt(parent),
  outdated: token.outdated,
  known: Object.fromEntries(Array.from(token.known, ([id, { key }]) => [id, key])),
  answers: Object.fromEntries(Array.from(token.answers, ([name, all]) => [name, all.map(({ key }) => key)])),
});

/** Every token within a frame, so that what an interrupted activity has learned is not lost. */
export const tokensIn = (frame: Frame): Token[] =>
  frame
    .all()
    .flatMap((each) => [
      each.token,
      ...(each instanceof Scope
        ? [...each.ended, ...[...each.joins.values()].flatMap(({ queues }) => [...queues.values()].flat())]
        : []),
    ]);
