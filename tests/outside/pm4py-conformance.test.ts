import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, expect, test } from 'vitest';
import { installPm4py } from '../../bench/peer/pm4py.ts';
import { conformanceOf } from '../../src/server/automation/mining/conformance/report.ts';
import { modelOfFile } from '../../src/server/automation/processes/index.ts';
import { selectionOf, times } from '../support/cases.js';
import { Desk } from '../support/documents.js';
import { bpmn } from '../support/processes.js';
import { canUse } from '../support/programs.js';

const desk = new Desk();
afterAll(() => desk[Symbol.dispose]());

let seed = 19;
const roll = (sides) => (seed = (seed * 48_271) % (2 ** 31 - 1)) % sides;

/** Nested sequences, choices, parallel branches and loops. Some tasks share a name. */
function drawModel() {
  const [elements, paths] = [[], []];
  const add = (type, name) => (
    elements.push(`<${type} id="n${elements.length}"${name ? ` name="${name}"` : ''}/>`),
    `n${elements.length - 1}`
  );

  function block(depth) {
    const kind =
      depth === 0 ? 'task' : ['task', 'sequence', 'sequence', 'choice', 'parallel', 'loop'][depth === 3 ? 1 : roll(6)];
    if (kind === 'task') {
      const name = `Task ${roll(20)}`;
      const id = add('task', name);
      return { first: id, last: id, play: () => [name] };
    }
    const [a, b] = [block(depth - 1), block(depth - 1)];
    if (kind === 'sequence') {
      paths.push(`${a.last} ${b.first}`);
      return { first: a.first, last: b.last, play: () => [...a.play(), ...b.play()] };
    }
    const [first, last] = times(2, () => add(kind === 'parallel' ? 'parallelGateway' : 'exclusiveGateway'));
    const [from, to] = kind === 'loop' ? [last, first] : [first, last];
    paths.push(`${first} ${a.first}`, `${a.last} ${last}`, `${from} ${b.first}`, `${b.last} ${to}`);
    const mixed = (one, other) =>
      times(one.length + other.length, () => (roll(one.length + other.length) < one.length ? one : other).shift());
    const plays = {
      choice: () => (roll(2) ? a : b).play(),
      parallel: () => mixed(a.play(), b.play()),
      loop: () => [...a.play(), ...times(roll(2), () => [...b.play(), ...a.play()]).flat()],
    };
    return { first, last, play: plays[kind] };
  }

  const { first, last, play } = block(3);
  paths.push(`${add('startEvent')} ${first}`, `${last} ${add('endEvent')}`);
  return { xml: bpmn(elements.join(''), ...paths), play };
}

/** Drops, adds or moves up to three events. */
function spoiled(trace) {
  for (let left = roll(4); left > 0; left--) {
    const taken = trace.length > 1 && roll(3) > 0 ? trace.splice(roll(trace.length), 1) : [`Task ${roll(22)}`];
    if (roll(3) > 0) trace.splice(roll(trace.length + 1), 0, ...taken);
  }
  return trace;
}

test.runIf(canUse('python'))(
  'the cost of each alignment, the fitting cases and the fitness are those of pm4py',
  async () => {
    const jobs = times(30, (number) => {
      const [{ xml, play }, { path }] = [drawModel(), desk.source(`model-${number}.bpmn`)];
      writeFileSync(path, xml);
      return { path, xml, traces: times(30, () => spoiled(play())) };
    });
    const [[python], { path }] = [await installPm4py(), desk.source('jobs.json')];
    writeFileSync(path, JSON.stringify(jobs));
    const env = { PATH: process.env.PATH, HOME: desk.source('').path };
    const { stdout } = await promisify(execFile)(python, [join(import.meta.dirname, 'pm4py-alignments.py'), path], {
      env,
    });
    const theirs = JSON.parse(stdout.trim().split('\n').at(-1));

    for (const [number, { xml, traces }] of jobs.entries()) {
      const { steps } = await modelOfFile(Buffer.from(xml));
      const compare = (some) => conformanceOf(selectionOf(some.map((trace) => ({ trace }))), { steps });
      const { costs, fitness } = theirs[number];
      expect(traces.map((trace) => compare([trace]).variants[0]?.cost ?? 0)).toEqual(costs);
      expect(compare(traces)).toMatchObject({
        unknown: 0,
        fitting: costs.filter((cost) => cost === 0).length,
        fitness: expect.closeTo(fitness, 3),
      });
    }
    expect(new Set(theirs.flatMap(({ costs }) => costs)).size).toBeGreaterThan(4);
  },
  300_000,
);
