import type { Element } from './flow-graph.ts';
import { answerName } from './flow.ts';
import { refusalsOf } from './person-steps.ts';
import type { Round } from './task.ts';

/** What one visit said in one field. */
interface Answer {
  key: string;
  /** Its step, with the calls that led there. */
  by: string;
  replaces: Answer[];
}

/** Where one path through a process has come to, and what it has learned on the way. */
export interface Token {
  /** Steps so far, and the branches taken at open forks. Together they name a visit. */
  depth: number;
  branch: number[];
  heads: string[];
  known: Map<string, { key: string; depth: number }>;
  answers: Map<string, Answer[]>;
  /** The answers that a condition on the way has looked at. */
  weighed: Set<Answer>;
  /** The visits whose answers had been looked at when the work was sent round again, and that were not asked anew. */
  outdated: string[];
  round?: Round;
  /** Tells the rounds of a multi-instance step apart, so that what each did is known afterwards. */
  path?: string;
}

export const FIRST_TOKEN: Token = {
  depth: 0,
  branch: [],
  heads: [],
  known: new Map(),
  answers: new Map(),
  weighed: new Set(),
  outdated: [],
};

/** A step that is done again replaces only its own answer. Any other replaces the earlier ones that yield to it. */
function answered(before: Answer[], key: string, by: string, yields: (answer: Answer) => boolean): Answer[] {
  const own = before.filter((answer) => answer.by === by);
  const replaces = own.length > 0 ? own : before.filter(yields);
  return [...before.filter((answer) => !replaces.includes(answer)), { key, by, replaces }];
}

/** The token once it has been through a visit. A process that is called from two places answers for each of them. */
export function passed(token: Token, { id, title = '', flow }: Element, key: string, callers: string): Token {
  const depth = token.depth + 1;
  const isWork = 'form' in flow.node;
  const [known, answers, name] = [new Map(token.known), new Map(token.answers), isWork ? id + (token.path ?? '') : id];
  known.delete(name);
  known.set(name, { key, depth });
  const refusals = 'form' in flow.node ? refusalsOf(flow.node) : [];
  const outdated = new Set(token.outdated);
  for (const field of ('form' in flow.node ? flow.node.form : flow.form) ?? []) {
    // One person's approval must not erase another's rejection before a gateway has looked at that.
    const isVerdict = refusals.some((refusal) => refusal.field === field.name);
    for (const each of [field.name, answerName(title, field.name)])
      answers.set(
        each,
        answered(answers.get(each) ?? [], key, callers + id, (answer) => !isVerdict || token.weighed.has(answer)),
      );
    for (const answer of answers.get(field.name) ?? []) if (token.weighed.has(answer)) outdated.add(answer.key);
  }
  return { ...token, depth, heads: [key], known, answers, outdated: [...outdated] };
}

/** The token once the conditions on a step's flows have been computed. */
export function judged(token: Token, { flow }: Element): Token {
  const conditions = flow.to.map(({ condition = '' }) => condition.toLowerCase()).join('');
  if (!conditions) return token;
  const named = [...token.answers].flatMap(([name, all]) => (conditions.includes(name.toLowerCase()) ? all : []));
  return { ...token, weighed: new Set([...token.weighed, ...named]) };
}

/** Those that none of the others has replaced. */
function standing(answers: Answer[]): Answer[] {
  const distinct = [...new Set(answers)];
  if (distinct.length < 2) return distinct;
  const replaced = new Set(distinct.flatMap(({ replaces }) => replaces));
  for (const { replaces } of replaced) for (const earlier of replaces) replaced.add(earlier);
  return distinct.filter((answer) => !replaced.has(answer)).toSorted((a, b) => (a.key < b.key ? -1 : 1));
}

/** One token that knows all that these do. It is in the branch and the round of `place`. */
export function joined(tokens: Token[], { branch, round, path }: Token): Token {
  const inOrder = tokens
    .flatMap(({ known }) => [...known])
    .toSorted(([a, first], [b, second]) => first.depth - second.depth || (a < b ? -1 : 1));
  const known: Token['known'] = new Map();
  for (const [id, visit] of inOrder) {
    known.delete(id);
    known.set(id, visit);
  }
  const fields = [...new Set(tokens.flatMap(({ answers }) => [...answers.keys()]))];
  return {
    depth: Math.max(...tokens.map(({ depth }) => depth)),
    branch,
    round,
    path,
    weighed: new Set(tokens.flatMap(({ weighed }) => [...weighed])),
    outdated: [...new Set(tokens.flatMap(({ outdated }) => outdated))].toSorted(),
    heads: [...new Set(tokens.flatMap(({ heads }) => heads))].toSorted(),
    known,
    answers: new Map(fields.map((name) => [name, standing(tokens.flatMap(({ answers }) => answers.get(name) ?? []))])),
  };
}

/** The token that leaves a gateway at which these have met. */
export function met(tokens: Token[]): Token {
  const branch = tokens
    .map((token) => token.branch)
    .reduce((shared, other) =>
      shared.slice(
        0,
        shared.concat(-1).findIndex((index, place) => index !== other[place]),
      ),
    );
  return joined(tokens, { ...FIRST_TOKEN, ...tokens[0], branch });
}

export const branched = (token: Token, index: number): Token => ({ ...token, branch: [...token.branch, index] });
