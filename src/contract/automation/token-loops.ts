import type { Loop } from './flow.ts';
import { Frame, type Next, type Place, type Visits } from './token-frames.ts';
import { type Token, branched, joined } from './token.ts';

/** Does the activity one time, within `frame`. */
type Once = (frame: Frame, token: Token, next: Next) => void;

/** The verdict by which a loop's question is answered with yes. */
export const YES = 'yes';

function repeatWhile(visits: Visits, place: Place, loop: Loop & { kind: 'while' }, once: Once, next: Next): void {
  const { round, path } = place.token;
  const leave = (token: Token) => next({ ...token, round, path });
  function goRound(token: Token, number: number): void {
    if (number > (loop.most ?? Infinity)) return leave(token);
    const begin = () =>
      once(place, { ...token, round: { number } }, (after) => goRound((place.token = after), number + 1));
    if (number === 1 && !loop.isTestedFirst) return begin();
    const details = { purpose: 'again', round: { number: number - 1 } } as const;
    visits.begin(place, place.step, token, details, (_token, { verdict }) =>
      verdict === YES ? begin() : leave(token),
    );
  }
  goRound(place.token, 1);
}

function repeatEach(visits: Visits, place: Place, loop: Loop & { kind: 'each' }, once: Once, next: Next): void {
  const { step, token: first } = place;
  const rounds = new Frame(place, first);
  const ended: Token[] = [];
  let of = 0;

  function leave(): void {
    visits.remove(rounds);
    next(rounds.token);
  }

  /** No round sees another's answers as its own, so that all of them stand afterwards. */
  function begin(number: number): void {
    const from = loop.isSequential ? { ...rounds.token, answers: first.answers } : branched(first, number - 1);
    const round = { number, of, countedBy: counting.task.key };
    once(rounds, { ...from, round, path: `${first.path ?? ''} ${number}` }, (token) => {
      ended.push(token);
      rounds.token = joined(ended.length > 1 ? [rounds.token, token] : ended, first);
      const goOn = () => loop.isSequential && begin(number + 1);
      if (ended.length === of) return leave();
      if (!loop.until) return void goOn();
      const counts = { ended: ended.length, active: loop.isSequential ? 0 : of - ended.length };
      visits.begin(rounds, step, token, { purpose: 'enough', round: { ...round, ...counts } }, (_token, { verdict }) =>
        verdict === YES ? leave() : goOn(),
      );
    });
  }

  const counting = visits.begin(place, step, first, { purpose: 'count' }, (_token, { verdict }) => {
    of = Number(verdict) || 0;
    if (of === 0) return leave();
    for (let number = 1; number <= (loop.isSequential ? 1 : of); number++) begin(number);
  });
}

/** Does an activity as often as its loop says. */
export function repeat(visits: Visits, place: Place, once: Once, next: Next): void {
  const { loop } = place.step.flow;
  if (!loop) once(place, place.token, next);
  else if (loop.kind === 'while') repeatWhile(visits, place, loop, once, next);
  else repeatEach(visits, place, loop, once, next);
}
