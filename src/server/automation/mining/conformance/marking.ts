import { type Element, isInside } from './elements.ts';

/**
 * `ready` begins at once. `waits` is a task or an event under way, and `due` an event that has come and that the log
 * must show. `decides` is a choice that takes time. `runs` is a pool or a sub-process. `arrived` stands before a join, and `undoes` waits for compensation.
 */
type Active = 'ready' | 'waits' | 'decides' | 'due' | 'runs' | 'arrived' | 'undoes';
/** These only remember something: a message to it, that it can be compensated, or that it has fired. */
const MEMORIES = ['mail', 'done', 'fired'] as const;
export type Kind = Active | (typeof MEMORIES)[number];

export interface Token {
  id: number;
  kind: Kind;
  at: Element;
  /** The flow by which it has `arrived`. */
  by: string;
  isActive: boolean;
}

/** Where all tokens stand. A token that is there twice is listed twice. */
export type Marking = readonly Token[];

export const keyOf = (marking: Marking) =>
  marking
    .map(({ id }) => id)
    .toSorted((a, b) => a - b)
    .join();

export const without = (marking: Marking, ...tokens: Token[]): Marking =>
  tokens.reduce((rest, token) => (rest.includes(token) ? rest.toSpliced(rest.indexOf(token), 1) : rest), marking);

export const isBusy = (marking: Marking, scope: Element) =>
  marking.some(({ at, isActive }) => isActive && isInside(at, scope));

export type TokenMaker = (kind: Kind, at: Element, by?: string) => Token;

/** Gives the same object for the same place, so that tokens compare by identity. */
export function tokenMaker(): TokenMaker {
  const made = new Map<Element, Token[]>();
  let count = 0;
  return (kind, at, by = '') => {
    const own = made.get(at) ?? [];
    const known = own.find((token) => token.kind === kind && token.by === by);
    if (known) return known;
    const token = { id: count++, kind, at, by, isActive: !MEMORIES.some((memory) => memory === kind) };
    made.set(at, [...own, token]);
    return token;
  };
}
