import { join, posix, relative } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { z } from 'zod';
import type { FoundSettings } from '../../contract/workspaces.ts';
import { messageOf, parseInput } from '../platform/errors.ts';
import { findCheck } from './check.ts';
import { problems } from './problems.ts';
import { IS_WINDOWS, quoted, readText } from './project-files.ts';

type Given = { [Field in keyof FoundSettings]?: string };

const Lines = z.union([z.string(), z.array(z.string())]).nullish();
const Conductor = z.object({
  scripts: z.object({ setup: Lines, archive: Lines }).nullish(),
  file_include_globs: Lines,
});
const Paseo = z.object({ worktree: z.object({ setup: Lines, teardown: Lines }).nullish() });
const Cursor = z.object({ 'setup-worktree': Lines, 'setup-worktree-unix': Lines, 'setup-worktree-windows': Lines });

/** Each command of a list starts in the same folder, and the first failure ends the list. */
function scriptOf(lines: z.infer<typeof Lines>): string | undefined {
  const commands = [lines ?? []].flat().filter((command) => command.trim());
  if (commands.length < 2) return commands[0];
  return commands.map((command) => (/[\n;&|#]|\b(cd|exit)\b/.test(command) ? `(${command}\n)` : command)).join(' && ');
}

function ofConductor(data: unknown): Given {
  const { scripts, file_include_globs: globs } = parseInput(Conductor, data);
  return { setup: scriptOf(scripts?.setup), teardown: scriptOf(scripts?.archive), copy: [globs].flat().join('\n') };
}

function ofPaseo(data: unknown): Given {
  const { worktree } = parseInput(Paseo, data);
  return { setup: scriptOf(worktree?.setup), teardown: scriptOf(worktree?.teardown) };
}

function ofCursor(data: unknown): Given {
  const keys = parseInput(Cursor, data);
  const setup = keys[IS_WINDOWS ? 'setup-worktree-windows' : 'setup-worktree-unix'] ?? keys['setup-worktree'];
  // One string names a script, from the folder of this file.
  return { setup: typeof setup === 'string' ? setup && quoted(`./${posix.join('.cursor', setup)}`) : scriptOf(setup) };
}

/** For each field, the first that gives it wins. */
const FILES: Record<string, (text: string) => Given> = {
  '.worktreeinclude': (copy) => ({ copy }),
  '.conductor/settings.local.toml': (text) => ofConductor(parseToml(text)),
  '.conductor/settings.toml': (text) => ofConductor(parseToml(text)),
  'conductor.json': (text) => ofConductor(JSON.parse(text)),
  'paseo.json': (text) => ofPaseo(JSON.parse(text)),
  '.cursor/worktrees.json': (text) => ofCursor(JSON.parse(text)),
};

/** What the project's own files give. `folder` is the project's folder in some checkout, and `root` that checkout's root. */
export async function findSettings(root: string, folder: string): Promise<FoundSettings> {
  const found: FoundSettings = { check: await findCheck(root, folder) };
  for (const place of new Set([folder, root])) {
    for (const [name, read] of Object.entries(FILES)) {
      const text = await readText(join(place, name));
      if (!text?.trim()) continue;
      const file = relative(folder, join(place, name));
      try {
        for (const [field, value] of Object.entries(read(text)) as [keyof Given, string | undefined][])
          if (value?.trim()) found[field] ??= { value: value.trim(), file };
      } catch (error) {
        throw problems.brokenFile({ file, reason: messageOf(error) });
      }
    }
  }
  return found;
}
