import { z } from 'zod';
import { Id } from '../conversations/messages.ts';
import { LIMITS } from '../platform/limits.ts';
import { RIGHTS } from '../platform/roles.ts';
import { Ok, Path, type RouteTable, Switch, count } from '../platform/route-spec.ts';
import { Change, FileDiff } from '../workbench/git.ts';

/** With a `^` after it, the version before that one. */
const Hash = z.string().regex(/^[\da-f]{40}\^?$/, 'must be a version from the history');
const OfFolder = z.object({ id: Id });
const AtVersion = OfFolder.extend({ at: Hash.optional() });
const OfVariation = z.object({ id: Id });
/** The folder's versions around a change. They are the same if nothing changed. */
const Changed = z.object({ before: Hash, after: Hash });
export type Changed = z.infer<typeof Changed>;

export const Folder = z.object({
  id: Id,
  name: z.string(),
  /** Yours. */
  right: z.enum(RIGHTS),
  files: z.number(),
  bytes: z.number(),
  updatedAt: z.number(),
  /** How many are open. */
  variations: z.number(),
  /** Those at `skills/NAME/SKILL.md`, and whether your agents get them. */
  skills: z.array(z.object({ name: z.string(), description: z.string() })),
  usesSkills: z.boolean(),
});
export type Folder = z.infer<typeof Folder>;

export const FolderVersion = z.object({
  hash: Hash,
  person: z.string(),
  time: z.number(),
  action: z.enum(['create', 'upload', 'move', 'delete', 'restore', 'merge']),
  subject: z.string(),
});
export type FolderVersion = z.infer<typeof FolderVersion>;

export const Variation = z.object({
  id: Id,
  folderId: Id,
  title: z.string(),
  person: z.string(),
  state: z.enum(['open', 'merged', 'discarded']),
  changedAt: z.number(),
  /** The conversation in which it is made. */
  sessionId: z.string().optional(),
});
export type Variation = z.infer<typeof Variation>;

export const Side = z.enum(['variation', 'folder']);
export type Side = z.infer<typeof Side>;

export const Comparison = Variation.extend({
  /** Name the two states that were compared. A merge is refused once they are out of date. */
  tree: Hash,
  head: Hash,
  /** `conflict`: the folder has changed it too, in a way that cannot be joined. */
  changes: z.array(Change.extend({ conflict: z.boolean() })),
  isWorking: z.boolean(),
  /** Files that a merge would not take: hidden, too large or with a name that is refused, and with changes only in an editor. */
  leftOut: z.array(z.string()),
  unsaved: z.array(z.string()),
});
export type Comparison = z.infer<typeof Comparison>;

export const FOLDER_ROUTES = {
  'GET /api/folders': {
    summary: 'List the shared folders that you have a right to, or the removed ones that you own',
    query: z.object({ removed: Switch }),
    reply: z.array(Folder),
  },
  'POST /api/folder': {
    summary: 'Make a shared folder or, with `id`, rename one',
    body: z.object({ id: Id.optional(), name: z.string().normalize().trim().min(1).max(80) }),
    reply: OfFolder,
  },
  'POST /api/folder/remove': {
    summary: 'Remove it from the list or, with `undo`, bring it back',
    body: OfFolder.extend({ undo: z.boolean().default(false) }),
    reply: Ok,
  },
  'POST /api/folder/skills': {
    summary: 'Give its skills to your own agents, or stop that',
    body: OfFolder.extend({ on: z.boolean() }),
    reply: Ok,
  },
  'GET /api/folder/files': {
    summary: 'List all its files, now or at a version',
    query: AtVersion,
    reply: z.array(z.object({ file: z.string(), bytes: z.number() })),
  },
  'GET /api/folder/file': { summary: 'Download a file, now or at a version', query: AtVersion.extend({ file: Path }) },
  'GET /api/folder/text': {
    summary: "Read the start of a file, or of a document's text. There is none for other files",
    query: AtVersion.extend({ file: Path }),
    reply: z.object({ text: z.string().optional(), isCut: z.boolean() }),
  },
  'POST /api/folder/file': {
    summary: 'Store the request body as a file',
    query: OfFolder.extend({ file: Path, replace: Switch }),
    reply: Changed,
  },
  'POST /api/folder/move': {
    summary:
      'Move a file or a subfolder or, without `to`, delete it. A `to` that ends with / is the subfolder to move it into',
    body: OfFolder.extend({ file: Path, to: Path.optional() }),
    reply: Changed,
  },
  'GET /api/folder/history': {
    summary: 'List its versions, or those of one file, newest first',
    query: OfFolder.extend({ file: Path.optional(), limit: count(10_000).default(50) }),
    reply: z.array(FolderVersion),
  },
  'GET /api/folder/changes': {
    summary: 'List what one version changed',
    query: OfFolder.extend({ at: Hash }),
    reply: z.array(Change),
  },
  'GET /api/folder/diff': {
    summary: 'Read that change in one file. Documents are compared by their text',
    query: OfFolder.extend({ at: Hash, file: Path }),
    reply: FileDiff,
  },
  'POST /api/folder/restore': {
    summary: 'Make a new version in which all, or one file or subfolder, is as it was',
    body: OfFolder.extend({ at: Hash, file: Path.optional() }),
    /** `file` is today's name for what was restored. */
    reply: Changed.extend({ file: z.string().optional() }),
  },
  'POST /api/folder/undo': {
    summary: 'Take back what one version changed, and keep later changes; 409 if they collide with it',
    body: OfFolder.extend({ at: Hash }),
    reply: Changed,
  },

  'GET /api/variations': {
    summary: "List a folder's open variations or its lately discarded ones, newest first",
    query: OfFolder.extend({ discarded: Switch }),
    reply: z.array(Variation),
  },
  'POST /api/variations': {
    summary: 'Copy a folder into a new conversation. With `prompt`, its agent begins at once',
    body: OfFolder.extend({
      title: z.string().trim().min(1).max(LIMITS.titleChars).optional(),
      prompt: z.string().trim().max(LIMITS.promptChars).default(''),
    }),
    reply: Variation,
  },
  'GET /api/variation': { summary: 'Compare a variation with its folder', query: OfVariation, reply: Comparison },
  'GET /api/variation/diff': {
    summary: 'Read what one side changed in a file since the variation began',
    query: OfVariation.extend({ file: Path, side: Side.default('variation') }),
    reply: FileDiff,
  },
  'POST /api/variation/merge': {
    summary: 'Merge it, whole or not at all. Each conflict needs its side',
    body: OfVariation.extend({
      tree: Hash,
      head: Hash,
      sides: z.array(z.object({ file: Path, side: Side })).default([]),
    }),
    reply: Changed,
  },
  'POST /api/variation/settle': {
    summary: 'Have an agent settle its conflicts, in a new variation that takes its place',
    body: OfVariation,
    reply: Variation,
  },
  'POST /api/variation/discard': {
    summary: 'Discard it or, with `undo`, open it again',
    body: OfVariation.extend({ undo: z.boolean().default(false) }),
    reply: Ok,
  },
} as const satisfies RouteTable;
