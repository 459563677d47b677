import { expect, test } from 'vitest';
import { Experience } from './forecasts.ts';

const visit = (stepId, startedAt, endedAt) => ({ stepId, startedAt, endedAt });

/** Each has a slow and a quick step side by side, and then a last one of 10. */
function experienceOf(slowTimes) {
  const experience = new Experience();
  for (const slow of slowTimes)
    experience.add([visit('slow', 0, slow), visit('quick', 0, 5), visit('last', slow, slow + 10)], slow + 10);
  return experience;
}

test('nothing is forecast from too few instances, or for a step that none has done', () => {
  expect(experienceOf([10, 20, 30, 40]).forecast([visit('last', 0)], 0)).toBeUndefined();
  expect(experienceOf([10, 20, 30, 40, 50]).forecast([visit('last', 0), visit('new', 0)], 0)).toBeUndefined();
});

test('what remains follows from where the tokens stand, and from how long they have stood there', () => {
  const experience = experienceOf([10, 20, 30, 40, 50, 60, 70, 80, 90]);
  const [both, oneLeft] = [
    [visit('slow', 0), visit('quick', 0)],
    [visit('slow', 0), visit('quick', 0, 5)],
  ];
  expect(experience.forecast(both, 0)).toEqual({ median: 60, p80: 84, isLate: false });
  expect(experience.forecast(oneLeft, 45)).toEqual({ median: 35, p80: 47, isLate: false });
  expect(experience.forecast(oneLeft, 500)).toEqual({ median: 10, p80: 10, isLate: true });
  expect(experience.forecast([visit('slow', 0, 7), visit('last', 7)], 11)).toEqual({
    median: 6,
    p80: 6,
    isLate: false,
  });
});
