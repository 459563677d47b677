import { expect, test } from 'vitest';
import { ranNoTests } from './test-output.ts';

const cargo = (count) => `running ${count} tests\n\ntest result: ok. ${count} passed; 0 failed; 0 ignored\n`;
const node = (mark, tests, pass, fail) => `${mark} tests ${tests}\n${mark} pass ${pass}\n${mark} fail ${fail}\n`;

test.for([
  [node('ℹ', 0, 0, 0), 0],
  [`ok 1 - later # SKIP\n${node('#', 1, 0, 0)}`, 0],
  ['No tests found, exiting with code 1\r\nRun with `--passWithNoTests` to exit with code 0\r\n', 1],
  ['No tests found, exiting with code 0\n', 0],
  ['\u001B[31mNo test files found, exiting with code 1\n ELIFECYCLE  Test failed. See above for more details.', 1],
  ['      Tests  2 skipped (2)\n', 0],
  ['Error: No test files found: "test"\nnpm error Lifecycle script `test` failed with error:', 1],
  ['\n  0 passing (1ms)\n', 0],
  ['> echo "Error: no test specified" && exit 1\n\nError: no test specified\n', 1],
  ['collected 0 items\n\n====== no tests ran in 0.00s ======\n', 5],
  ['3 deselected in 0.01s\nmake: *** [Makefile:2: test] Error 5', 2],
  ['Ran 0 tests in 0.000s\n\nNO TESTS RAN\n', 5],
  ['?   \tshop\t[no test files]\nok  \tshop/cart\t0.002s [no tests to run]\n', 0],
  ['go: warning: "./..." matched no packages\nno packages to test\n', 1],
  [cargo(0) + cargo(0), 0],
])('%j, ending with %s, ran no test', ([output, code]) => expect(ranNoTests(output, code)).toBe(true));

test.for([
  ['', 0],
  ['', 5],
  [node('ℹ', 10, 10, 0), 0],
  [node('ℹ', 1, 0, 1), 1],
  [node('ℹ', 0, 0, 0) + node('ℹ', 2, 2, 0), 0],
  [`${node('ℹ', 0, 0, 0)}The linter is not content.`, 1],
  ['No tests found, exiting with code 0\nThe linter is not content.', 1],
  ['No tests found, exiting with code 1\nsrc/a.ts(1,1): error TS2304', 1],
  ['No tests found, exiting with code 1\n', 'timeout'],
  ['  ✓ says No tests found\n  10 passing (4ms)\n', 0],
  ['  0 passing (4ms)\n  1 failing\n', 1],
  ['=== 1 skipped, 1 error in 0.05s ===', 2],
  ['?   \tshop\t[no test files]\nok  \tshop/cart\t(cached)\n', 0],
  ['?   \tshop\t[no test files]\nFAIL\tshop/cart [build failed]\n', 1],
  [cargo(10) + cargo(0), 0],
])('%j, ending with %s, does not say so', ([output, code]) => expect(ranNoTests(output, code)).toBe(false));
