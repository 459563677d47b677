import { randomUUID } from 'node:crypto';
import type { SessionSummary } from '../../../contract/conversations/projects.ts';
import { Signal } from '../../../contract/platform/signal.ts';
import type { Actor } from '../../platform/tables.ts';
import type { Agents, Listing, Transcript } from '../agents/index.ts';
import type { Locations } from '../locations/index.ts';
import { problems } from './problems.ts';
import type { SessionRecords } from './session-records.ts';

export interface SessionEntry extends SessionSummary {
  /** Absent until the agent has written one. */
  transcript?: Transcript;
  /** It works in the worktree of a run's step. */
  isStep?: boolean;
}

interface Contents {
  /** Newest first. */
  sessions: SessionEntry[];
  byId: Map<string, SessionEntry>;
  /** Paths of projects without sessions, by the agent's name for them. */
  emptyProjects: Map<string, string>;
}

export function summaryOf({ transcript: _transcript, isStep: _isStep, ...summary }: SessionEntry): SessionSummary {
  return summary;
}

/** Every session of every agent: their transcripts, with the titles and flags given here. */
export class Catalog {
  /** Fires on any change, with the ids of the sessions whose transcripts changed. */
  readonly changed = new Signal<string[]>();
  readonly #agents: Agents;
  readonly #records: SessionRecords;
  readonly #locations: Locations;
  /** Madang's id for each session that its agent knows by another. */
  readonly #ownIds = new Map<string, string>();
  #cached: { listings: Map<string, Listing>; touches: number; contents: Contents } | undefined;

  constructor(agents: Agents, records: SessionRecords, locations: Locations) {
    this.#locations = locations;
    this.#agents = agents;
    this.#records = records;
    agents.changed.listen((ids) => this.changed.emit(ids.map((id) => this.ownIdOf(id))));
    for (const changed of [records.listChanged, locations.changed]) {
      changed.listen(() => {
        this.#cached = undefined;
        this.changed.emit([]);
      });
    }
  }

  async contents(): Promise<Contents> {
    const listed = [...this.#agents.all].map(async ([id, agent]) => [id, await agent.history.list()] as const);
    const listings = new Map(await Promise.all(listed));
    const touches = listings.values().reduce((sum, listing) => sum + (listing.touches ?? 0), 0);
    if (
      this.#cached?.listings.size !== listings.size ||
      [...listings].some(([id, listing]) => listing !== this.#cached?.listings.get(id))
    ) {
      this.#cached = { listings, touches, contents: this.#merge(listings) };
    } else if (touches !== this.#cached.touches) {
      this.#cached = { listings, touches, contents: retimed(this.#cached.contents) };
    }
    return this.#cached.contents;
  }

  ownIdOf(transcriptId: string): string {
    return this.#ownIds.get(transcriptId) ?? transcriptId;
  }

  async find(id: string): Promise<SessionEntry | undefined> {
    const known = (await this.contents()).byId.get(id);
    return known?.transcript?.started ? known : this.refresh(id);
  }

  async require(id: string): Promise<SessionEntry> {
    const entry = await this.find(id);
    if (!entry) throw problems.unknownSession({ id });
    return entry;
  }

  /** Like `find`, but looks at the disk first. */
  async refresh(id: string): Promise<SessionEntry | undefined> {
    const { agent: owner, projectPath } = (await this.contents()).byId.get(id) ?? {};
    const asked = [...this.#agents.all].filter(([name]) => name === (owner ?? name));
    await Promise.all(asked.map(([, agent]) => agent.history.refresh(id, projectPath)));
    return (await this.contents()).byId.get(id);
  }

  /** Makes a session that has no transcript yet. */
  createDraft(agent: string, projectPath: string, actor: Actor, id: string = randomUUID()): SessionEntry {
    this.#agents.get(agent);
    const entry = { id, agent, projectPath, title: '', archived: false, updatedAt: Date.now() };
    this.#records.label(entry, { isDraft: 1 }, actor);
    return entry;
  }

  #place(entry: SessionEntry): void {
    const { projectPath: partOf, worktree } = this.#locations.lastSeen(entry.projectPath) ?? {};
    if (worktree)
      Object.assign(entry, { partOf, workspaceId: worktree.workspaceId ?? undefined, isStep: worktree.kind === 'run' });
  }

  #merge(listings: Map<string, Listing>): Contents {
    const byId = new Map<string, SessionEntry>();
    const labelled = this.#records.labelled().filter(({ agent }) => listings.has(agent));
    for (const { id, nativeId } of labelled) if (nativeId) this.#ownIds.set(nativeId, id);
    for (const [agent, { transcripts }] of listings) {
      for (const transcript of transcripts.values()) {
        const { projectPath, title, updatedAt } = transcript;
        const id = this.ownIdOf(transcript.id);
        byId.set(id, { id, agent, projectPath, title, updatedAt, archived: false, transcript });
      }
    }
    for (const { id, agent, projectPath, createdAt, ...record } of labelled) {
      const found = byId.get(id);
      if (!found && (!record.isDraft || record.trashId)) continue;
      // Gemini takes a prompt that was stopped out of its file again, and the session must not go with it.
      if (record.isDraft && found?.transcript?.started && !record.nativeId) this.#records.endDraft(id);
      const title = record.title ?? (found?.title || (record.draftTitle ?? ''));
      const place = found?.transcript?.started && !record.folder ? {} : { projectPath: record.folder ?? projectPath };
      byId.set(id, {
        id,
        agent,
        projectPath,
        updatedAt: createdAt,
        ...found,
        ...place,
        title,
        archived: record.archived === 1,
      });
    }
    linkHandOffs(byId, labelled);
    for (const entry of byId.values()) this.#place(entry);
    return {
      byId,
      sessions: [...byId.values()].toSorted(newestFirst),
      emptyProjects: new Map([...listings.values()].flatMap((listing) => [...listing.emptyProjects])),
    };
  }
}

const newestFirst = (a: SessionEntry, b: SessionEntry) => b.updatedAt - a.updatedAt;

function retimed(contents: Contents): Contents {
  for (const entry of contents.sessions) entry.updatedAt = entry.transcript?.updatedAt ?? entry.updatedAt;
  return { ...contents, sessions: contents.sessions.toSorted(newestFirst) };
}

function linkHandOffs(byId: Map<string, SessionEntry>, records: { id: string; continues: string | null }[]): void {
  for (const { id, continues } of records) {
    const [later, earlier] = [byId.get(id), byId.get(continues ?? '')];
    if (!later || !earlier) continue;
    later.continues = earlier.id;
    earlier.continuedBy = later.id;
  }
}
