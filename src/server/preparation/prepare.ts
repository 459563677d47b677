import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { entryAt } from '../platform/disk.ts';
import { copy } from '../platform/paths.ts';
import type { Preparation, Prepared } from './parts.ts';
import { problems } from './problems.ts';
import { hashOf, readText } from './project-files.ts';
import { findSettings } from './settings.ts';

const LOCAL = /(^|\/)(\.env[^/]*|\.npmrc|[^/]*\.local(\.[^/]*)?)$/;

/** Makes a worktree ready to work in. It may be called again at any time, and then does only what is missing. */
export async function prepare(preparation: Preparation): Promise<Prepared> {
  const { checkout, worktree, scope, settings, earlier } = preparation;
  const [copies, steps] = [{ ...earlier?.copies }, { ...earlier?.steps }];
  const ignored = await checkout.records(['ls-files', '-z', '-o', '-i', '--exclude-standard', '--directory']);
  for (const path of ignored.filter((each) => LOCAL.test(each) && !entryAt(join(worktree.cwd, each)))) {
    if (!entryAt(join(checkout.cwd, path))?.isFile()) continue;
    preparation.onPlacing([path]);
    await copy(join(checkout.cwd, path), join(worktree.cwd, path));
    copies[path] = hashOf(await readFile(join(worktree.cwd, path)));
    preparation.say(problems.copied({ paths: path }));
  }
  const [source, folder] = [join(checkout.cwd, scope), join(worktree.cwd, scope)];
  const lock = await readText(join(folder, 'package-lock.json'));
  if (!existsSync(join(folder, 'node_modules'))) {
    const isSame = lock === (await readText(join(source, 'package-lock.json')));
    if (isSame && entryAt(join(source, 'node_modules'))?.isDirectory())
      await copy(join(source, 'node_modules'), join(folder, 'node_modules'));
    else if (lock) await preparation.run('npm ci', folder);
  }
  const setup = settings.setup || (await findSettings(checkout.cwd, source)).setup?.value;
  if (setup && steps.setup !== hashOf(setup)) {
    await preparation.run(setup, folder);
    steps.setup = hashOf(setup);
  }
  return { copies, steps };
}
