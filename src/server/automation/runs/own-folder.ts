import { basename } from 'node:path';
import type { Run } from '../../../contract/automation/runs.ts';
import { RUN_FOLDER_KINDS } from '../../../contract/conversations/assistant-folders.ts';
import type { Actor } from '../../platform/tables.ts';
import type { Parts } from './parts.ts';

/**
 * A process's instance and a hand-over each have a folder that was made for them, and goes with them. Returns its entry
 * in the trash, if it held anything.
 */
export async function deleteOwnFolder(
  { access, projects, trash }: Parts,
  { id, projectPath, prompt, name }: Run,
  actor: Actor,
): Promise<string | undefined> {
  const isOwn = RUN_FOLDER_KINDS.some((kind) => basename(projectPath) === `${kind}-${id}`);
  const project = isOwn && projects.runFolderAt(projectPath);
  if (!project) return undefined;
  const trashId = await trash.deleteRunFolder(project, prompt || name, actor);
  access.forgetShares(`project:${projectPath}`);
  return trashId;
}
