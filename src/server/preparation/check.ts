import { join } from 'node:path';
import type { FoundSettings } from '../../contract/workspaces.ts';
import { readText } from './project-files.ts';

const CHECKS: [file: string, holds: RegExp, command: string][] = [
  ['package.json', /"test"\s*:\s*"(?!echo \\"Error: no test)/, 'npm test'],
  ['Cargo.toml', /^/, 'cargo test'],
  ['go.mod', /^/, 'go test ./...'],
  ['pyproject.toml', /pytest/, 'pytest'],
  ['Makefile', /^test:/m, 'make test'],
];

export async function findCheck(_root: string, folder: string): Promise<FoundSettings['check']> {
  for (const [file, holds, value] of CHECKS) {
    const text = await readText(join(folder, file));
    if (text !== undefined && holds.test(text)) return { value, file };
  }
  return undefined;
}
