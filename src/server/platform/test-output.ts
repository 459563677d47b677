import { stripVTControlCharacters } from 'node:util';

/** The lines with which runners give up for want of a test. Most then exit with an error. */
const FOUND_NONE = [
  /^(Error: )?No test(s| files) found(?!.*exiting with code 0)/, // Jest, Vitest, Mocha, Playwright
  /^[= ]*(no tests ran|\d+ (deselected|skipped|warnings?)(, \d+ (deselected|skipped|warnings?))*) in [\d.]+s/, // pytest
  /^NO TESTS RAN/, // unittest
  /^no packages to test$/, // go
  /^Error: no test specified/, // The script that `npm init` writes
];
/** The lines with which they report a run of nothing. */
const COUNTED_NONE = [
  /^No test(s| files) found/,
  /^[ℹ#] pass 0$/, // node --test
  /^Tests:? +(\d+ (skipped|todo)[ ,|]*)+(\(\d+\)|\d+ total)$/, // Jest, Vitest
  /^0 passing\b/, // Mocha
  /^Ran 0 tests\b/, // unittest
  /\[no test(s to run| files)\]$/, // go
  /^test result: ok\. 0 passed/, // cargo
];
/** One command may start several runners, or one runner for several packages. */
const RAN_SOME = [
  /^[ℹ#] (pass|fail) [1-9]/,
  /(?<![\d.])[1-9]\d* (passed|passing|failed|failing|xfailed|xpassed)\b/,
  /^Ran [1-9]\d* tests?\b/,
  /^ok\s(?!.*(\[no tests to run\]|# (SKIP|TODO)))/,
];
/** How npm, pnpm, yarn and make pass on the exit code of the script that they ran. */
const RELAYED = /^(npm (error|ERR!)|\W*(ELIFECYCLE|ERR_PNPM_)|error Command failed|make(\[\d+\])?: \*\*\*|[>$] )/;
const TROUBLE = /\b(errors?|fail|failed)\b/i;

/** Whether a check's own output says that it ran no test. A check that also failed in another way has failed. */
export function ranNoTests(output: string, code: number | string): boolean {
  const lines = stripVTControlCharacters(output)
    .split(/[\r\n]/)
    .map((line) => line.trim());
  const isAmong = (patterns: RegExp[]) => (line: string) => patterns.some((pattern) => pattern.test(line));
  if (typeof code !== 'number' || lines.some(isAmong(RAN_SOME))) return false;
  if (code === 0) return lines.some(isAmong([...FOUND_NONE, ...COUNTED_NONE]));
  const others = lines.filter((line) => !isAmong([...FOUND_NONE, RELAYED])(line));
  return lines.some(isAmong(FOUND_NONE)) && !others.some((line) => TROUBLE.test(line));
}
