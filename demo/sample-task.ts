import { type Script, use, write } from './script.ts';

export const SAMPLE_TASK = 'Add a brewing timer';

const TIMER = `const MINUTES = { sejak: 2, barley: 10, citron: 0 };

export function secondsLeft(tea, secondsPassed) {
  return Math.max(0, MINUTES[tea] * 60 - secondsPassed);
}
`;

const TEST = `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { secondsLeft } from './timer.mjs';

test('it counts down, and stops at zero', () => {
  assert.equal(secondsLeft('sejak', 30), 90);
  assert.equal(secondsLeft('sejak', 500), 0);
});
`;

/** A task that ends ready to land, with a check that passes. */
export const TASK_SCENE: [RegExp, Script] = [
  new RegExp(`^${SAMPLE_TASK}`),
  [
    write('timer.mjs', TIMER),
    write('timer.test.mjs', TEST),
    use('Read', { file_path: 'README.md' }),
    use('Edit', {
      file_path: 'README.md',
      old_string: '입니다.',
      new_string: '입니다. 타이머는 `timer.mjs`에 있습니다.',
    }),
    {
      text: '`secondsLeft` counts down the brewing time of each tea, and stops at zero. It has a test, and the README names it.',
    },
  ],
];
