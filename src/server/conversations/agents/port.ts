import type {
  AgentInfo,
  AgentOptions,
  AgentSettings,
  PermissionMode,
  SlashCommand,
} from '../../../contract/conversations/agents.ts';
import type {
  ConversationEvent,
  Elsewhere,
  Failure,
  SessionState,
  Usage,
} from '../../../contract/conversations/events.ts';
import type { Answer, InboxRequest } from '../../../contract/conversations/inbox.ts';
import type { Message, ToolCall } from '../../../contract/conversations/messages.ts';
import type { Action, Decision } from '../../../contract/conversations/policy.ts';
import type { RateLimit } from '../../../contract/conversations/usage.ts';
import type { Signal } from '../../../contract/platform/signal.ts';

/** Has the session's id in the environment of an agent whose commands can outlive their call unreported. */
export const SESSION_VARIABLE = 'MADANG_CONVERSATION';

/** One kind of agent. Nothing outside its adapter's folder knows the vendor's formats. */
export interface Agent {
  info(): AgentInfo;
  options(): Promise<AgentOptions>;
  /** The commands and skills that the user and the project define in files. */
  commands(projectPath: string): Promise<SlashCommand[]>;
  /** It knows the user's skills but not `/name`, so such a prompt gets the skill's file attached. */
  needsSkillFile?: true;
  /** Whether the user has already trusted this folder in the vendor's own program. */
  trusts(projectPath: string): boolean;
  /** Returns at once. Whatever goes wrong later, the last event is `exited`. */
  start(launch: Launch, emit: (event: AgentEvent) => void): AgentProcess;
  /**
   * Present if a process may be started before its first prompt, and leaves no conversation without one.
   * Returns the files that it reads only on starting, so that one which is out of date is not used.
   */
  readsAtStart?(projectPath: string): string[];
  /** One reply, with no tools and no conversation left behind. */
  complete?(instructions: string, input: string): Promise<string>;
  /** How to run its own terminal interface: on a conversation, in the folder that it goes on in, or else to log in. */
  terminalCommand?(conversation?: { transcript: Transcript; folder: string }): Command;
  readonly history: AgentHistory;
}

export interface Command {
  program: string;
  args: string[];
}

export interface Launch {
  sessionId: string;
  /** The folder to work in. A transcript may have begun in another. */
  projectPath: string;
  /** What a workspace adds to the environment of the agent's commands. */
  env?: Record<string, string>;
  /** Absent for a new conversation. */
  transcript?: Transcript;
  /** Whether the folder's own settings, hooks and servers may load. */
  trusted: boolean;
  settings: AgentSettings;
  /** Absent unless a feature offers this session tools. */
  tools?: ToolAccess;
  /** Gives them in a folder of someone who is not trusted with the host's account. It is asked at each turn. */
  limits?(): Promise<SandboxLimits | undefined>;
  /** Awaited before each tool call that may change files. */
  beforeChange(callId: string): Promise<void>;
  /** For an agent that shows every call before it runs, also those that it would not ask about. */
  judge(callId: string, actions: Action[]): Promise<Decision>;
  /** What the policy would say, for a tool that can only be switched on or off beforehand. */
  preview(action: Action): Promise<Decision>;
}

/** No command runs outside the sandbox or reaches a host. Each sees only the system's programs, and not these folders. */
export interface SandboxLimits {
  hidden: string[];
}

/** How one session reaches Madang's MCP server, over HTTP with a bearer token. */
export interface ToolAccess {
  server: string;
  url: string;
  token: string;
  names: string[];
  /** The tools whose calls wait for neither the policy nor a person. */
  unasked: string[];
  /** Those that an agent can work on without. */
  extras: string[];
  /** Whether the session is of no use without them. */
  isNeeded: boolean;
}

export interface AgentProcess {
  /** Starts a turn or, during one, steers it. */
  send(prompt: Prompt): void;
  interrupt(): void;
  answer(requestId: string, answer: Answer): void;
  /** Resolves to false if these settings need a new process. */
  configure(settings: AgentSettings): Promise<boolean>;
  close(): Promise<void>;
}

export interface Prompt {
  /** Becomes the id of the message in the transcript. */
  id: string;
  text: string;
  /** A file with a `note` is only pointed out, and the note takes the place of its content. */
  files: { name: string; path: string; mediaType: string; note?: string }[];
}

export type AgentRequest = Omit<InboxRequest, 'sessionId' | 'createdAt'>;

/** What the permission mode needs to know of a call. */
export interface Circumstances {
  /** No mode and no preset can allow it: a person must, or else a rule that somebody wrote. */
  needs?: 'person' | 'rule';
  /** It only looks, so every mode covers it. */
  isHarmless?: boolean;
  /** It only writes ordinary files of the project, so "accept edits" covers it. */
  isEdit?: boolean;
  /** It is a command that can do no more than edit the project, so "accept edits" covers it too. */
  isConfined?: boolean;
}

export interface RequestEvent {
  type: 'request';
  request: AgentRequest;
  actions: Action[];
  /** Absent if the agent applies the permission mode and "always allow" itself. */
  circumstances?: Circumstances;
}

export type AgentEvent =
  | ConversationEvent
  | RequestEvent
  | { type: 'identified'; nativeId: string }
  | { type: 'rate_limit'; limit: Omit<RateLimit, 'agent' | 'seenAt'> }
  | { type: 'request_withdrawn'; requestId: string }
  | { type: 'prompt_read'; promptId: string }
  | { type: 'mode_changed'; permissionMode: PermissionMode }
  /** Commands that go on between turns, and would die with the process. */
  /** An agent that tells its model of a task's end counts the task until it does so. */
  | { type: 'background_tasks'; count: number }
  | { type: 'exited'; failure?: Failure };

export interface Transcript {
  id: string;
  /** The agent's id for it, where that cannot be the transcript's. */
  nativeId?: string;
  file: string;
  /** The vendor's name for the project. */
  folder?: string;
  projectPath: string;
  /** A worktree that the agent has entered by itself, and enters again for as long as it exists. */
  worktree?: string;
  title: string;
  updatedAt: number;
  /** False if the file holds no conversation. */
  started: boolean;
  /** Set if the file ends in the middle of a turn, for an agent of which nothing else tells. */
  openTurn?: { call?: ToolCall };
}

/** A session that another program runs, usually in a terminal. Its state is made by the same reducer as ours. */
export interface ExternalSession {
  sessionId: string;
  projectPath: string;
  state: SessionState;
  /** Its first prompt, until a transcript gives a title. */
  title?: string;
  model?: string;
  /** Nothing has been heard of it for long, and its process cannot be checked. */
  isUnsure?: boolean;
  subagents: Record<string, { role: string; task: string; state: SessionState }>;
}

export interface Listing {
  transcripts: ReadonlyMap<string, Transcript>;
  /** Paths of projects that the vendor knows but that have no transcript, by folder name. */
  emptyProjects: ReadonlyMap<string, string>;
  /** Rises when times alone have changed, in place. That happens at every step of every turn, so it must be cheap. */
  touches?: number;
}

export interface PageQuery {
  subagent?: string;
  limit: number;
  before?: string;
  around?: string;
  /** Leaves long text uncut. */
  whole?: boolean;
}

export interface Page {
  messages: Message[];
  hasOlder: boolean;
  usage?: Usage;
}

export interface MessageRef {
  subagent?: string;
  messageId: string;
}

export interface ImageRef extends MessageRef {
  callId?: string;
  index: number;
}

export interface Image {
  mediaType: string;
  base64: string;
}

/** The vendor's own transcripts. Madang reads them and never rewrites them. */
export interface AgentHistory {
  readonly format: 'claude' | 'rollouts' | 'chats' | 'journal';
  /** False if a message has another id on disk than it had live. */
  readonly keepsIds: boolean;
  /** Fires with the ids of transcripts that appeared, changed or went. */
  readonly changed: Signal<string[]>;
  /** The same object for as long as nothing has changed. */
  list(): Promise<Listing>;
  /** Looks at the disk itself, for when a change may not have been noticed yet. */
  refresh(sessionId: string, projectPath?: string): Promise<void>;
  /** Undefined if `before` or `around` names no message. */
  page(transcript: Transcript, query: PageQuery): Promise<Page | undefined>;
  message(transcript: Transcript, ref: MessageRef): Promise<Message | undefined>;
  image(transcript: Transcript, ref: ImageRef): Promise<Image | undefined>;
  /** Returns the id of the copy. `folder` is where the conversation goes on, if not where it began. */
  fork?(transcript: Transcript, folder?: string): Promise<string>;
  /** The files and folders that make up the conversation. */
  filesOf(transcript: Transcript): string[];
  /** The sessions that other programs have open. */
  openElsewhere(): Promise<Map<string, Elsewhere>>;
  /** What those sessions are doing, as last seen. `externalChanged` fires when that has changed. */
  externalSessions(): ExternalSession[];
  readonly externalChanged: Signal;
  close(): Promise<void>;
}
