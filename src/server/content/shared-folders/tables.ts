import type { Generated } from 'kysely';
import { queriesOn } from '../../platform/database.ts';
import type { Authored, Flag, Json } from '../../platform/tables.ts';

export interface Tables {
  /** `head` is the commit that counts, whatever the repository's branch says. */
  folders: Authored & { id: string; name: string; head: string; summary: Json; removed: Generated<Flag> };
  /** Whose agents use the skills of which folder. */
  folderSkills: Authored & { folderId: string };
  /** Which state of a shared file an agent's own copy at `path` began with. One that it proposed counts once that is merged. */
  fetchedFiles: Authored & {
    id: Generated<number>;
    folderId: string;
    file: string;
    hash: string;
    bytes: number;
    path: string;
    sessionId: string;
    variationId: string | null;
  };
  /** `base` and `tree` are trees of git: what it began with, and what `path` held when it was last read. */
  variations: Authored & {
    id: string;
    folderId: string;
    title: string;
    base: string;
    tree: string;
    path: string | null;
    sessionId: string | null;
    state: 'open' | 'merged' | 'discarded';
    changedAt: number;
  };
}

export const sql = queriesOn<Tables>();
