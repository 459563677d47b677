import { randomUUID } from 'node:crypto';
import { join, relative } from 'node:path';
import type { Chat, Warm } from '../../../contract/chat-socket.ts';
import type { AgentSettings } from '../../../contract/conversations/agents.ts';
import type { Elsewhere } from '../../../contract/conversations/events.ts';
import { DEFAULT_SETTINGS } from '../../../contract/conversations/session-reducer.ts';
import type { Language } from '../../../contract/platform/languages.ts';
import { LIMITS } from '../../../contract/platform/limits.ts';
import { Signal } from '../../../contract/platform/signal.ts';
import { titleFrom } from '../../../contract/platform/titles.ts';
import { coalesce } from '../../platform/coalesce.ts';
import type { Config } from '../../platform/config.ts';
import type { Cutoff } from '../../platform/cutoff.ts';
import type { Database } from '../../platform/database.ts';
import { UserError } from '../../platform/errors.ts';
import { inBackground } from '../../platform/log.ts';
import { isFolder, isWithin } from '../../platform/paths.ts';
import { problems as platformProblems } from '../../platform/problems.ts';
import type { Actor } from '../../platform/tables.ts';
import { mayRun } from '../agents/index.ts';
import type { Agents } from '../agents/index.ts';
import type { SessionEntry } from '../history/index.ts';
import type { Locations } from '../locations/index.ts';
import { type Moves, projectFolder } from '../projects/index.ts';
import type { Employer } from '../tools/index.ts';
import { LiveSession } from './live-session.ts';
import type { SessionParts } from './parts.ts';
import { problems } from './problems.ts';
import { PromptStore } from './prompt-store.ts';
import { type Plan, type WarmProcess, WarmProcesses } from './warm-processes.ts';
import { WorkingFolders, type WorkspacesPort } from './working-folders.ts';

const TICK_MS = 1000;
/** A session without viewers or a process keeps its events this long, for viewers who return. */
const LINGER_MS = 5 * 60_000;

interface Parts extends Omit<SessionParts, 'prompts' | 'folders'> {
  moves: Moves;
  locations: Locations;
  config: Config;
  db: Database;
  agents: Agents;
}

/** The open sessions, each once, and the cap on their processes. */
export class Sessions {
  /** Fires when the status of any session may have changed. */
  readonly changed = new Signal();
  readonly #parts: Parts & SessionParts;
  readonly #warm: WarmProcesses;
  readonly #stopFollowing: () => void;
  readonly #open = new Map<string, LiveSession>();
  readonly #opening = new Map<string, Promise<LiveSession>>();
  readonly #timer = setInterval(() => inBackground(this.#tick()), TICK_MS).unref();
  readonly #reapSoon = coalesce(0, () => this.#reap());
  #elsewhere = new Map<string, Elsewhere>();

  constructor(parts: Parts) {
    this.#parts = { ...parts, prompts: new PromptStore(parts.db), folders: new WorkingFolders(parts) };
    parts.moves.moved.listen(({ from, to }) => {
      for (const { entry } of this.#open.values())
        if (isWithin(from, entry.projectPath)) entry.projectPath = join(to, relative(from, entry.projectPath));
    });
    this.#warm = new WarmProcesses(parts);
    parts.uploads.keepWhile((id) => this.withUpload(id).length > 0);
    parts.access.cutoffs.listen((cutoff) => this.#cutOff(cutoff));
    this.#stopFollowing = parts.catalog.changed.listen((ids) => {
      for (const id of ids) {
        const session = this.#open.get(id);
        if (session && !session.state.running) inBackground(session.follow());
      }
    });
  }

  useWorkspaces(workspaces: WorkspacesPort): void {
    this.#parts.folders.workspaces = workspaces;
  }

  get open(): ReadonlyMap<string, LiveSession> {
    return this.#open;
  }

  /** The sessions that other programs have open, as last seen. */
  get elsewhere(): ReadonlyMap<string, Elsewhere> {
    return this.#elsewhere;
  }

  employerOf(id: string): Employer | undefined {
    const session = this.#open.get(id);
    return session ? { ...session.entry, actor: session.actor } : this.#warm.planOf(id);
  }

  async get(id: string, actor: Actor): Promise<LiveSession> {
    const session = this.#open.get(id);
    if (session) return session;
    const opening = this.#opening.get(id) ?? this.#load(id, actor).finally(() => this.#opening.delete(id));
    this.#opening.set(id, opening);
    return opening;
  }

  /**
   * Takes a prompt for a new or an existing session. `onSession` runs before the prompt does, so
   * that its sender misses no event; `isResend` means that the command has run before.
   */
  async chat(
    chat: Chat,
    actor: Actor,
    onSession: (session: LiveSession, isResend: boolean) => void,
    language: Language = 'en',
  ): Promise<void> {
    const { db, prompts, uploads, records, folders } = this.#parts;
    const { commandId, prompt: text } = chat;
    const existing = chat.sessionId ? await this.get(chat.sessionId, actor) : undefined;
    if (!mayRun(this.#parts.access, actor, existing?.entry.agent ?? chat.agent)) throw platformProblems.beyondRole();
    const { workspace } = chat;
    const isNew = !existing && !(commandId && prompts.madeBy(commandId, actor));
    const place =
      isNew && workspace ? await folders.workspaces?.plan({ ...chat, workspace }, actor, language) : undefined;
    if (existing && chat.projectPath) this.#goOnIn(existing.entry, chat.projectPath, actor);
    const earlier = commandId === undefined ? undefined : prompts.madeBy(commandId, actor)?.sessionId;
    if (earlier) return onSession(await this.get(earlier, actor), true);

    // Nothing below waits, so two copies of one command cannot both pass the check above.
    const working = [...this.#open.values()].filter((session) => session !== existing && session.state.running);
    if (working.length >= LIMITS.workingSessions) {
      throw problems.tooManyWorking({ count: LIMITS.workingSessions });
    }
    const attachments = chat.attachments.map((id) => uploads.attachment(id));
    const submitTo = (session: LiveSession) => {
      if (session.state.messages.length === 0) {
        records.label(session.entry, { draftTitle: titleFrom(text || (attachments[0]?.name ?? '')) }, actor);
      }
      onSession(session, false);
      session.configure(settingsIn(chat), true);
      session.submit({ text, attachments, commandId, actor }, chat.delivery);
    };
    if (existing) return submitTo(existing);
    // Or a kill in between would leave an empty conversation beside the one that the resend makes.
    db.transaction(() => submitTo(this.#create(chat, actor, place)));
  }

  /** The id of the message that a `chat` with this command id became. */
  promptIdOf(commandId: string, actor: Actor): string | undefined {
    return this.#parts.prompts.madeBy(commandId, actor)?.id;
  }

  /** The ids of the conversations in which it was attached. */
  withUpload(uploadId: string): string[] {
    return this.#parts.prompts.sessionsWithUpload(uploadId);
  }

  /** Starts the process for a conversation that is about to begin, if that is safe and of use. */
  warm(warm: Warm, actor: Actor): void {
    const plan = this.#planOf(warm, actor);
    // A warm process would lack a workspace's variables.
    const variables = this.#parts.folders.workspaces?.environmentIn(plan.projectPath) ?? {};
    if (Object.keys(variables).length === 0) this.#warm.prepare(plan);
  }

  /** Throws if a program that is not Madang's to end is at work in one of them. */
  async requireNoneElsewhere(ids: string[]): Promise<void> {
    await this.lookElsewhere();
    if (ids.some((id) => this.#elsewhere.get(id) === 'busy' && !this.#open.get(id)?.state.shellId))
      throw problems.busyElsewhere();
  }

  /** Ends the sessions' processes, so that nothing writes to their transcripts. */
  async close(ids: string[]): Promise<void> {
    await this.requireNoneElsewhere(ids);
    if (ids.some((id) => this.#open.get(id)?.state.shellId)) throw problems.busyElsewhere();
    const sessions = ids.flatMap((id) => this.#open.get(id) ?? []);
    for (const session of sessions) this.#open.delete(session.entry.id);
    await Promise.all(sessions.map((session) => session.close({ type: 'aborted' })));
  }

  async shutDown(): Promise<void> {
    clearInterval(this.#timer);
    // Agents write as they end, and a read that began then would outlast the readers.
    this.#stopFollowing();
    await Promise.all([this.#warm.close(), ...this.#open.values().map((session) => session.close())]);
  }

  async lookElsewhere(): Promise<void> {
    const found = await Promise.all([...this.#parts.agents.all.values()].map((agent) => agent.history.openElsewhere()));
    const before = JSON.stringify([...this.#elsewhere]);
    this.#elsewhere = new Map(found.flatMap((sessions) => [...sessions]));
    for (const [id, session] of this.#open) session.setElsewhere(this.#elsewhere.get(id) ?? null);
    if (JSON.stringify([...this.#elsewhere]) !== before) this.changed.emit();
  }

  #cutOff({ covers, departure, stop }: Cutoff): void {
    if (departure?.cause === 'removed') this.#parts.prompts.passOn(departure.person, departure.heir);
    stop(() => this.#warm.discardAll(({ actor, projectPath }) => covers(actor, projectPath)));
    for (const session of this.#open.values())
      stop(() => session.cutOff((actor) => covers(actor, session.entry.projectPath), departure));
  }

  async #load(id: string, actor: Actor): Promise<LiveSession> {
    const [entry] = await Promise.all([this.#parts.catalog.require(id), this.lookElsewhere()]);
    this.#parts.records.ensure(entry, actor);
    const session = this.#make(entry);
    await session.load();
    session.setElsewhere(this.#elsewhere.get(id) ?? null);
    this.#open.set(id, session);
    return session;
  }

  #planOf(frame: Chat | Warm, actor: Actor): Plan {
    if (!frame.projectPath) throw new UserError(400, 'projectPath: is needed to start a conversation');
    const path = projectFolder(frame.projectPath, this.#parts.config.userHome);
    if (!isFolder(path)) throw problems.notAFolder({ path });
    return { actor, agent: frame.agent, projectPath: path, settings: { ...DEFAULT_SETTINGS, ...settingsIn(frame) } };
  }

  /** A conversation whose folder has gone goes on in the one that its next prompt names. */
  #goOnIn(entry: SessionEntry, typedPath: string, actor: Actor): void {
    if (isFolder(entry.projectPath) || this.#parts.locations.of(entry.projectPath)) return;
    const folder = projectFolder(typedPath, this.#parts.config.userHome);
    if (isFolder(folder)) this.#parts.folders.relocate(entry, folder, actor);
  }

  #create(chat: Chat, actor: Actor, inWorkspace?: (sessionId: string) => string): LiveSession {
    const { catalog, records } = this.#parts;
    const plan = inWorkspace ? undefined : this.#planOf(chat, actor);
    const warm = plan && this.#warm.take(plan);
    // A process is told its session's id when it starts.
    const id = warm?.sessionId ?? randomUUID();
    const entry = catalog.createDraft(chat.agent, inWorkspace?.(id) ?? plan?.projectPath ?? '', actor, id);
    if (chat.continues) records.label(entry, { continues: chat.continues }, actor);
    const session = this.#make(entry, warm);
    this.#open.set(entry.id, session);
    this.#parts.db.onRollback(() => {
      this.#open.delete(entry.id);
      inBackground(session.close());
    });
    return session;
  }

  #make(entry: SessionEntry, warm?: WarmProcess): LiveSession {
    const onChange = () => {
      this.changed.emit();
      this.#reapSoon();
    };
    return new LiveSession(this.#parts, this.#parts.agents.get(entry.agent), { ...entry }, onChange, warm);
  }

  async #tick(): Promise<void> {
    this.#reap();
    if (this.#open.size > 0 || this.changed.listenerCount > 0) await this.lookElsewhere();
  }

  #reap(): void {
    const { idleAgents, idleMs } = this.#parts.config;
    const now = Date.now();
    const resting = [...this.#open.values()].filter((session) => session.isAtRest);
    const withProcess = resting.filter((session) => session.hasProcess).toSorted((a, b) => b.lastUsedAt - a.lastUsedAt);
    for (const [rank, session] of withProcess.entries()) {
      if (rank >= idleAgents || now - session.lastUsedAt > idleMs) inBackground(session.rest());
    }
    for (const session of resting) {
      if (session.hasProcess || session.feed.viewerCount > 0) session.lastSeenAt = now;
      else if (now - session.lastSeenAt > LINGER_MS) this.#open.delete(session.entry.id);
    }
  }
}

/** The settings that the frame gives. */
function settingsIn({ model, effort, permissionMode, extendedThinking }: Chat | Warm): Partial<AgentSettings> {
  const all = Object.entries({ model, effort, permissionMode, extendedThinking });
  return Object.fromEntries(all.filter(([, value]) => value !== undefined));
}
