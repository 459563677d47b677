import { join } from 'node:path';
import { defineConfig } from 'vitest/config';
import { pathOf } from '../../scripts/conda.ts';
import usual from '../../vitest.config.ts';

/** The tests that lean most on git, with the oldest git that Madang supports. */
export default defineConfig({
  root: join(import.meta.dirname, '../..'),
  test: {
    ...usual.test,
    include: ['tests/server/{landing,landing-edges,workspaces,git-safety}.test.ts'],
    env: { TEST_GIT_PATH: pathOf('git') },
  },
});
