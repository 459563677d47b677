import * as fc from 'fast-check';
import { catching, gateway, stepsOf, throwing, timer } from './token-flow.js';

export const { block: BLOCKS } = fc.letrec((tie) => {
  const of = (kind, count) =>
    fc.record({
      kind: fc.constant(kind),
      parts: fc.array(tie('block'), { minLength: count, maxLength: count === 1 ? 1 : 3 }),
      flag: fc.boolean(),
      number: fc.integer({ min: 1, max: 7 }),
    });
  return {
    block: fc.oneof(
      { maxDepth: 3, depthSize: 'xlarge' },
      fc.constant({ kind: 'task', parts: [] }),
      ...'sequence parallel exclusive inclusive complex race'.split(' ').map((kind) => of(kind, 2)),
      ...'each while back timeout reminder handler error message compensate'.split(' ').map((kind) => of(kind, 1)),
    ),
  };
});

/**
 * Draws nested blocks, each of which lets exactly one token out for one that goes in. `times` has how often each task
 * must be done, where that does not depend on a race.
 */
export function draw(root) {
  const elements = { start: [''] };
  const [decisions, times] = [{}, {}];
  let made = 0;
  const link = (from, to) => void (elements[from][0] += ` ${to}`);

  function block({ kind, parts, flag, number }, scope, count) {
    const add = (flow, to = '', where = scope) => (
      (elements[`s${++made}`] = [to, { ...flow, scope: where }]),
      `s${made}`
    );
    const task = (expected = NaN, to = '', where = scope) => {
      const id = add({}, to, where);
      times[id] = expected;
      return id;
    };
    const branches = (split, join, countOf) => {
      const [from, to] = [add(gateway(split)), add(gateway(join))];
      const flows = parts.map((part, index) => {
        const [first, last] = block(part, scope, countOf(index));
        const event = split.races && add(index === 0 ? timer() : catching('message', `m${made}`), first);
        link(from, event || first);
        link(last, to);
        return `${from}-${first}`;
      });
      return [from, to, flows];
    };
    const sub = (flow, inner) => {
      const inside = `scope${++made}`;
      const [first, last] = block(parts[0], inside, inner);
      add({ start: 'one' }, first, inside);
      return [add({ inside, ...flow }), inside, last];
    };
    const isChosen = (index) => ((number % (2 ** parts.length - 1)) + 1) & (1 << index);

    if (kind === 'task') return Array(2).fill(task(count));
    if (kind === 'sequence')
      return parts
        .map((part) => block(part, scope, count))
        .reduce(([first, a], [b, last]) => (link(a, b), [first, last]));
    if (kind === 'parallel') return branches({}, { joins: true }, () => count);
    if (kind === 'race') return branches({ races: true }, {}, () => NaN);
    if (kind === 'complex') {
      // In a sub-process, so that its latecomers are in before a loop comes back.
      const outer = scope;
      const inside = `scope${++made}`;
      const [first] = block({ kind: 'first', parts }, inside, count);
      add({ start: 'one' }, first, inside);
      return Array(2).fill(add({ inside }, '', outer));
    }
    if (kind === 'first') {
      const [from, to] = branches({}, { joins: true, joinsSome: 1 }, () => count);
      link(to, task(count));
      return [from];
    }
    if (kind === 'exclusive' || kind === 'inclusive') {
      const isOne = kind === 'exclusive';
      const takes = (index) => (isOne ? index === number % parts.length : isChosen(index));
      const join = isOne && flag ? {} : { joins: true, joinsSome: true };
      const [from, to, flows] = branches({ chooses: isOne, choosesSome: !isOne }, join, (index) =>
        takes(index) ? count : 0,
      );
      const taken = flows.filter((_, index) => takes(index));
      decisions[from] = () => ({ verdict: taken[0], flows: taken });
      return [from, to];
    }
    if (kind === 'each' || kind === 'while') {
      const rounds = kind === 'each' ? number % 3 : 2;
      const [id] = sub({ loop: { kind, count: {}, isSequential: flag, isTestedFirst: flag } }, count * rounds);
      decisions[id] = ({ purpose, round }) => ({
        verdict: purpose === 'count' ? `${rounds}` : purpose && round.number < 2 ? 'yes' : '',
      });
      return [id, id];
    }
    if (kind === 'back') {
      const [first, last] = block(parts[0], scope, NaN);
      const [merge, out] = [add(gateway(), first), task(count)];
      const again = add(gateway({ chooses: true }), `${merge} ${out}`);
      link(last, again);
      let passes = 0;
      decisions[again] = () => ({ verdict: `${again}-${passes++ === 0 ? merge : out}` });
      return [merge, out];
    }
    return withEvent();

    function withEvent() {
      const isCut = kind === 'timeout' || (kind === 'handler' && flag);
      const [id, inside, last] = sub({}, isCut ? NaN : count);
      const out = add(gateway(kind === 'timeout' || kind === 'error' ? { joins: true, joinsSome: true } : {}));
      link(id, out);
      if (kind === 'timeout') add(timer({ attachedTo: id, interrupts: true }), task(NaN, out));
      if (kind === 'reminder') add(timer({ attachedTo: id }, 2), task());
      if (kind === 'handler') {
        const handler = `scope${++made}`;
        add({ inside: handler, isTriggered: true }, '', inside);
        add(timer({ start: 'one', interrupts: flag }), task(NaN, '', handler), handler);
      }
      if (kind === 'error') {
        link(last, add(throwing('error', 'late'), '', inside));
        add(catching('error', flag ? 'late' : undefined, { attachedTo: id, interrupts: true }), task(count, out));
      }
      if (kind === 'message') {
        const pool = `pool${++made}`;
        const reply = add(catching('message'));
        const start = add(
          catching('message', '', { start: 'one' }),
          add(throwing('message', '', { sends: [reply] }), '', pool),
          pool,
        );
        link(out, add(throwing('message', '', { sends: [start] }), reply));
        return [id, reply];
      }
      if (kind === 'compensate') {
        add(catching('compensation', '', { attachedTo: id }), task(count));
        const undo = add({ node: { kind: 'throw', type: 'compensation', activity: id } });
        link(out, undo);
        return [id, undo];
      }
      return [id, out];
    }
  }

  const [first, last] = block(root, 'main', 1);
  elements.last = [''];
  link('start', first);
  link(last, 'last');
  return { steps: stepsOf(elements), decisions, times: { ...times, last: 1 } };
}
