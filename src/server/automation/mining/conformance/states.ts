import { type Element, reachedFrom } from './elements.ts';
import { type Marking, keyOf } from './marking.ts';
import type { Matching } from './matching.ts';
import { TokenGame } from './token-game.ts';

export const SILENT = -1;
/** Each takes about a kilobyte. */
const MOST_STATES = 200_000;
/** Markings that one move may pass through before all tokens wait again. */
const MOST_BETWEEN = 20_000;
const MOST_TOKENS = 1000;
/** Working out a marking takes as long as so many steps of a search. */
const EFFORT_OF_A_MARKING = 10;

/** A marking in which all tokens wait. */
export interface State {
  id: number;
  marking: Marking;
  isEnd: boolean;
  /** Null if there are too many to list. */
  moves?: Move[] | null;
}

export interface Move {
  label: number;
  element?: Element;
  to: State;
  /** For a move that can add tokens without end: the labels that they lead to, and the most that then share a place. */
  crowd?: { labels: Set<number>; size: number };
}

/** The states of a model, worked out as far as searches come, and kept for the next. */
export class States {
  /** All the work done so far, by searches too. */
  effort = 0;
  readonly first: State[] | undefined;
  readonly #game: TokenGame;
  readonly #labels: Matching['labels'];
  readonly #known = new Map<string, State>();
  readonly #regions = new Map<Element, { elements: Set<Element>; labels: Set<number> }>();

  constructor(matching: Matching) {
    this.#game = new TokenGame(matching);
    this.#labels = matching.labels;
    this.first = this.#settle(this.#game.beginnings());
  }

  /** The commonest label comes last. */
  movesFrom(state: State): Move[] | null {
    if (state.moves === undefined) state.moves = this.#listMoves(state)?.toSorted((a, b) => b.label - a.label) ?? null;
    return state.moves;
  }

  #listMoves({ marking }: State): Move[] | undefined {
    const moves: Move[] = [];
    for (const { element, outcomes, spawns } of this.#game.happenings(marking)) {
      const states = this.#settle(outcomes);
      if (!states) return undefined;
      const label = (element && this.#labels.get(element)) ?? SILENT;
      for (const to of states)
        moves.push({
          label,
          element,
          to,
          crowd: element && spawns && label === SILENT ? this.#crowdIn(to, element, spawns) : undefined,
        });
    }
    return moves;
  }

  #crowdIn({ marking }: State, source: Element, spawns: Element[]): Move['crowd'] {
    if (!this.#regions.has(source)) {
      const elements = reachedFrom(spawns);
      this.#regions.set(source, {
        elements,
        labels: new Set([...elements].flatMap((each) => this.#labels.get(each) ?? [])),
      });
    }
    const { elements, labels } = this.#regions.get(source) as { elements: Set<Element>; labels: Set<number> };
    const places = Map.groupBy(
      marking.filter(({ at }) => elements.has(at)),
      (token) => token,
    );
    return { labels, size: Math.max(0, ...[...places.values()].map(({ length }) => length)) };
  }

  /** Lets gateways and events run on until all tokens wait. Undefined if that opens too many ways. */
  #settle(markings: Iterable<Marking>): State[] | undefined {
    const [seen, settled, pending] = [new Set<string>(), [] as State[], [markings]];
    for (const some of pending)
      for (const marking of some) {
        const key = keyOf(marking);
        this.effort += EFFORT_OF_A_MARKING + marking.length;
        if (seen.has(key)) continue;
        if (seen.add(key).size > MOST_BETWEEN || marking.length > MOST_TOKENS) return undefined;
        const onward = this.#known.has(key) ? undefined : this.#game.advance(marking);
        if (onward) pending.push(onward);
        else if (this.#known.has(key) || this.#known.size < MOST_STATES) settled.push(this.#stateOf(key, marking));
        else return undefined;
      }
    return settled;
  }

  #stateOf(key: string, marking: Marking): State {
    const state = this.#known.get(key) ?? {
      id: this.#known.size,
      marking,
      isEnd: !marking.some(({ isActive }) => isActive),
    };
    this.#known.set(key, state);
    return state;
  }
}
