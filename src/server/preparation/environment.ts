import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { IS_WINDOWS } from './project-files.ts';

interface Place {
  checkoutFolder: string;
  folder: string;
  name: string;
  port: number;
  path: string | undefined;
}

/** The variables for a workspace's agents, shells and scripts, also under the names that other tools' scripts use. */
export function environmentOf({ checkoutFolder, folder, name, port, path }: Place): Record<string, string> {
  const named = (value: string, ...names: string[]) => Object.fromEntries(names.map((each) => [each, value]));
  const venv = ['.venv', 'venv', 'env']
    .map((each) => join(folder, each))
    .find((each) => existsSync(join(each, 'pyvenv.cfg')));
  return {
    ...named(String(port), 'PORT', 'MADANG_PORT', 'CONDUCTOR_PORT', 'PASEO_PORT', 'PASEO_WORKTREE_PORT'),
    ...named(
      checkoutFolder,
      'MADANG_ROOT_PATH',
      'CONDUCTOR_ROOT_PATH',
      'PASEO_SOURCE_CHECKOUT_PATH',
      'ROOT_WORKTREE_PATH',
    ),
    ...named(folder, 'MADANG_WORKSPACE_PATH', 'CONDUCTOR_WORKSPACE_PATH', 'PASEO_WORKTREE_PATH'),
    ...named(name, 'MADANG_WORKSPACE_NAME', 'CONDUCTOR_WORKSPACE_NAME', 'PASEO_BRANCH_NAME'),
    ...(venv && {
      VIRTUAL_ENV: venv,
      PATH: [join(venv, IS_WINDOWS ? 'Scripts' : 'bin'), path ?? []].flat().join(delimiter),
    }),
  };
}
