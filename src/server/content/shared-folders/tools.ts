import { readFile, stat } from 'node:fs/promises';
import { basename, posix, relative, resolve } from 'node:path';
import { z } from 'zod';
import { LIMITS } from '../../../contract/platform/limits.ts';
import { listSkills } from '../../conversations/agents/index.ts';
import type { Sessions } from '../../conversations/sessions/index.ts';
import { type Employer, type Tool, type Tools, tool } from '../../conversations/tools/index.ts';
import type { Uploads } from '../../conversations/uploads/index.ts';
import { type Access, requireRight } from '../../platform/access.ts';
import type { Config } from '../../platform/config.ts';
import type { Database } from '../../platform/database.ts';
import { diskError, entryAt, writeAtomically } from '../../platform/disk.ts';
import { UserError } from '../../platform/errors.ts';
import { isAtOrUnder, isWithin, realPath } from '../../platform/paths.ts';
import { FetchedFiles } from './fetched-files.ts';
import type { Folders } from './folders.ts';
import { readSkill } from './skills.ts';
import { type Blob, type Tree, requireName, withFiles, without } from './tree.ts';
import type { Variations } from './variations.ts';

const LISTED = 200;
const id = z.string().describe("The shared folder's");
const INPUTS = {
  list: z.object({ id: id.optional(), search: z.string().default('').describe('Text that a path must hold') }),
  fetch: z.object({
    id,
    file: z.string(),
    path: z.string().optional().describe('Where to put it. By default its name'),
  }),
  propose: z.object({
    id,
    title: z.string().trim().min(1).max(LIMITS.titleChars),
    files: z
      .array(z.object({ path: z.string(), as: z.string().describe('Its path in the shared folder') }))
      .min(1)
      .max(LISTED),
  }),
  skill: z.object({ name: z.string() }),
};

interface Parts {
  config: Config;
  db: Database;
  access: Access;
  tools: Tools;
  sessions: Sessions;
  uploads: Uploads;
  folders: Folders;
  variations: Variations;
}

/** For the agents of those who have a shared folder. None of them changes one. */
export function offerFolderTools(parts: Parts): void {
  parts.tools.offer((sessionId, employer) => {
    const own = employer ? parts.folders.list(employer.actor) : [];
    if (!employer || own.length === 0) return [];
    const all = [...fileTools(parts, sessionId, employer), ...skillTools(parts, sessionId, employer, own)];
    return all.map((each) => ({ ...each, isExtra: true }));
  }, 'member');
}

function fileTools(
  { config, db, access, sessions, uploads, folders, variations }: Parts,
  sessionId: string,
  { actor, projectPath }: Employer,
): Tool[] {
  /** They run in the server, so they keep to the working folder by themselves. */
  async function permit(name: string, kind: 'read' | 'write', given: string, signal: AbortSignal): Promise<string> {
    const [root, data] = [realPath(projectPath), realPath(config.dataDir)];
    const path = realPath(resolve(root, given));
    if (kind === 'read' && uploads.holds(path, actor)) return path;
    if (!isWithin(root, path) || (isWithin(root, data) && isWithin(data, path)))
      throw new UserError(403, `${given} is outside the working folder.`);
    const call = { name, input: { path: given }, view: { kind: 'other', summary: relative(root, path) } } as const;
    await (await sessions.get(sessionId, actor)).permissions.require(call, [{ kind, path }], signal);
    if (realPath(path) !== path) throw new UserError(409, `${given} has changed meanwhile.`);
    return path;
  }
  const fetched = new FetchedFiles(db);
  const unasked = access.ownerOf(projectPath) !== undefined && !access.isBorrowed(actor, projectPath);

  return [
    tool({
      name: 'folder_list',
      description: "List the team's shared folders that the user may see. With an id, list one's files.",
      input: INPUTS.list,
      unasked,
      async run({ id: folderId, search }) {
        if (!folderId) return folders.list(actor).map((each) => ({ id: each.id, name: each.name, files: each.files }));
        requireRight(access.rightTo(actor, `folder:${folderId}`), 'view');
        const wanted = search.normalize().toLowerCase();
        const files = [...(await folders.read(folderId)).keys()].filter((file) => file.toLowerCase().includes(wanted));
        return { total: files.length, files: files.slice(0, LISTED) };
      },
    }),
    tool({
      name: 'folder_fetch',
      description: 'Copy a file of a shared folder into the working folder, to read or change it there.',
      input: INPUTS.fetch,
      unasked,
      async run({ id: folderId, file, path: given = basename(file) }, signal) {
        requireRight(access.rightTo(actor, `folder:${folderId}`), 'view');
        const blob = await folders.blobOf(folderId, file);
        const content = await folders.require(folderId).repository.contentOf(blob);
        const path = await permit('folder_fetch', 'write', given, signal);
        const lastCheck = () => {
          if (entryAt(path)) throw diskError({ code: 'EEXIST' }, given);
        };
        await writeAtomically(path, content, { lastCheck });
        fetched.note({ folderId, file: file.normalize(), path, sessionId }, blob, actor);
        return { path: given };
      },
    }),
    tool({
      name: 'folder_propose',
      description:
        'Offer files of the working folder to a shared folder, as a variation that a person merges or discards. Fetch a file before you change it.',
      input: INPUTS.propose,
      async run({ id: folderId, title, files }, signal) {
        requireRight(access.rightTo(actor, `folder:${folderId}`), 'propose');
        const offered = new Map<string, { path: string; blob: Blob }>();
        for (const file of files) {
          const path = await permit('folder_propose', 'read', file.path, signal);
          const stats = await stat(path).catch((error: unknown) => Promise.reject(diskError(error, file.path)));
          if (!stats.isFile() || stats.size > LIMITS.folderFileBytes)
            throw new UserError(
              400,
              `${file.path} must be a file of at most ${LIMITS.folderFileBytes / 1024 / 1024} MiB.`,
            );
          const blob = await folders.require(folderId).repository.keep(await readFile(path));
          offered.set(requireName(file.as), { path, blob });
        }
        const copies = [...offered].map(([file, { path, blob }]) => {
          const copy = { folderId, file, path, sessionId };
          return { copy, blob, base: fetched.baseOf(copy) };
        });
        // A file that the agent never fetched has no base, and so is in conflict with its namesake.
        const using = (state: 'base' | 'blob') => (tree: Tree) =>
          withFiles(
            without(tree, (file) => offered.has(file)),
            copies.flatMap(({ copy, [state]: blob }): [string, Blob][] => (blob ? [[copy.file, blob]] : [])),
          );
        const made = await variations.create(folderId, { title, rebase: using('base'), edit: using('blob') }, actor);
        for (const { copy, blob } of copies) fetched.note(copy, blob, actor, made.id);
        return { id: made.id, note: 'It waits under Folders for a person to compare and merge it.' };
      },
    }),
  ];
}

function skillTools(
  { access, folders, sessions }: Parts,
  sessionId: string,
  { actor, projectPath }: Employer,
  own: ReturnType<Folders['list']>,
): Tool[] {
  const skills = own.flatMap((folder) =>
    folder.usesSkills ? folder.skills.map((skill) => ({ ...skill, folderId: folder.id })) : [],
  );
  if (skills.length === 0) return [];
  return [
    tool({
      name: 'use_shared_skill',
      description: `When one of the team's skills fits, read its instructions first:\n${listSkills(skills, 8000)}`,
      input: INPUTS.skill,
      unasked: !access.isBorrowed(actor, projectPath),
      async run({ name }, signal) {
        const skill = skills.find((each) => each.name.toLowerCase() === name.normalize().toLowerCase());
        if (!skill) throw new UserError(404, `There is no shared skill "${name}".`);
        const { folderId, file } = skill;
        const files = (await folders.read(folderId))
          .keys()
          .filter((each) => each !== file && isAtOrUnder(posix.dirname(file), each));
        const { repository, head } = folders.require(folderId);
        const { body } = await readSkill(repository, skill);
        // What a member wrote does not steer an agent with a developer's rights unread.
        const versions = access.hasIn(actor, 'developer', projectPath) ? await repository.history(head, -1, file) : [];
        if (!versions.every(({ person }) => access.isTrustedAuthor(person))) {
          const view = { kind: 'plan', plan: `### ${skill.name}\n\n${body.trim()}` } as const;
          const session = await sessions.get(sessionId, actor);
          await session.permissions.confirm({ name: 'use_shared_skill', input: {}, view }, signal);
        }
        return { instructions: body.trim(), folderId, filesToFetch: files.take(LISTED).toArray() };
      },
    }),
  ];
}
