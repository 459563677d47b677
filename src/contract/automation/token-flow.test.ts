import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { BLOCKS, draw } from '../../../tests/support/drawn-flows.js';
import { Stage } from '../../../tests/support/token-flow.js';

const doneOn = (stage) => [...stage.visits.values()].filter(({ status }) => status === 'complete');

test('any diagram ends once and leaves nothing open, and a kill at any point changes nothing', async () => {
  const seeds = fc.integer({ min: 1, max: 2 ** 30 });
  await fc.assert(
    fc.asyncProperty(BLOCKS, seeds, async (root, seed) => {
      const { steps, decisions, times } = draw(root);
      const roll = (sides) => (seed = (seed * 48_271) % (2 ** 31 - 1)) % sides;
      const stage = new Stage(steps);
      await stage.restart();
      while (!stage.status) {
        // Several endings are stored before the engine hears of any, so that some lose a race.
        for (let more = 1 + roll(3); more > 0; more--) {
          const ready = stage.open.filter(({ awaits }) => awaits !== 'process');
          const task = ready[roll(ready.length)];
          if (task) stage.store(task.key, decisions[task.step.id]?.(task));
          expect(stage.endings.length).toBeGreaterThan(0);
        }
        await (roll(8) === 0 ? stage.restart() : stage.tell());
        if (!stage.status) expect(stage.open.filter(({ awaits }) => awaits !== 'process')).not.toEqual([]);
        expect(stage.open.filter(({ isStuck, awaits }) => isStuck || awaits === 'decide')).toEqual([]);
      }
      expect(stage.status).toBe('complete');
      expect(stage.repeated).toEqual([]);
      expect([...stage.visits.values()].filter(({ status }) => status === 'waiting')).toEqual([]);
      const done = doneOn(stage);
      const counted = Object.entries(times).filter(([, count]) => !Number.isNaN(count));
      expect(counted.map(([id]) => [id, done.filter((visit) => visit.id === id).length])).toEqual(counted);

      const calm = new Stage(steps);
      await calm.restart();
      for (const key of stage.endings) {
        const { verdict, flows } = stage.visits.get(key);
        if (calm.open.some((task) => task.key === key)) calm.store(key, { verdict, flows });
        await calm.tell();
      }
      expect(calm.status).toBe('complete');
      expect(
        doneOn(calm)
          .map(({ key }) => key)
          .toSorted(),
      ).toEqual(done.map(({ key }) => key).toSorted());
    }),
    { seed: 19, numRuns: 400 },
  );
});
