import { join } from 'node:path';
import { defineConfig } from 'vitest/config';
import usual from '../../vitest.config.ts';

/** The run engine's own tests once more, with every server on Temporal. */
export default defineConfig({
  root: join(import.meta.dirname, '../..'),
  test: {
    ...usual.test,
    include: ['tests/outside/*.test.ts', 'tests/server/{runs,parking,run-kills,process-events}.test.ts'],
    globalSetup: 'tests/outside/temporal-setup.ts',
  },
});
