import { z } from 'zod';
import { DEVICE_ROUTES } from './admin/devices.ts';
import { Me, PEOPLE_ROUTES } from './admin/people.ts';
import { SERVER_ROUTES } from './admin/servers.ts';
import { APPROVAL_ROUTES } from './automation/approvals.ts';
import { CONFORMANCE_ROUTES } from './automation/conformance.ts';
import { FORECAST_ROUTES } from './automation/forecast.ts';
import { HAND_OVER_ROUTES } from './automation/handovers.ts';
import { HARNESS_ROUTES } from './automation/harness.ts';
import { IMPROVEMENT_ROUTES } from './automation/improvement.ts';
import { INSTANCE_ROUTES } from './automation/instances.ts';
import { ISSUE_ROUTES } from './automation/issues.ts';
import { MINING_VIEW_ROUTES } from './automation/mining-views.ts';
import { MINING_ROUTES } from './automation/mining.ts';
import { PROCESS_ROUTES } from './automation/processes.ts';
import { RUN_ROUTES } from './automation/runs.ts';
import { SCHEDULE_ROUTES } from './automation/schedules.ts';
import { TEAM_ROUTES } from './automation/teams.ts';
import { WORKER_ROUTES } from './automation/workers.ts';
import { DOCUMENT_ROUTES } from './content/documents.ts';
import { LIBRARY_ROUTES } from './content/library.ts';
import { PANEL_ROUTES } from './content/panels.ts';
import { FOLDER_ROUTES } from './content/shared-folders.ts';
import { SKILL_ROUTES } from './content/skills.ts';
import { SessionActivity } from './conversations/activity.ts';
import { AGENT_ROUTES } from './conversations/agent-routes.ts';
import { AgentInfo, AgentOptions, SlashCommand } from './conversations/agents.ts';
import { CONNECTOR_ROUTES } from './conversations/connectors.ts';
import { Answer, InboxRequest } from './conversations/inbox.ts';
import { LIVE_MODE_ROUTES } from './conversations/live-mode.ts';
import { Attachment, Id, Message } from './conversations/messages.ts';
import { MODEL_ROUTES } from './conversations/models.ts';
import { POLICY_ROUTES } from './conversations/policy.ts';
import { Project, SessionSummary, TrashEntry } from './conversations/projects.ts';
import { SEARCH_ROUTES } from './conversations/search.ts';
import { USAGE_ROUTES } from './conversations/usage.ts';
import { ASSISTANT_ROUTES } from './front/assistant.ts';
import { OFFICE_ROUTES } from './front/office.ts';
import { LIMITS } from './platform/limits.ts';
import { LoggedIn } from './platform/login.ts';
import { Ok, Path, type RouteTable, Switch, Trashed, count } from './platform/route-spec.ts';
import { CHECKPOINT_ROUTES } from './workbench/checkpoints.ts';
import { FILE_ROUTES } from './workbench/files.ts';
import { GIT_ROUTES } from './workbench/git.ts';
import { TERMINAL_ROUTES } from './workbench/terminal.ts';
import { WORKSPACE_ROUTES } from './workbench/workspaces.ts';

const ProjectId = z
  .string()
  .min(1)
  .regex(/^(?!.*\.\.)[^/\\\0]+$/, 'must not hold "/" or ".."');
const MessageId = z.string().min(1).max(200);

const OfSession = z.object({ sessionId: Id });
/** With `subagent`, the id of a tool call, the transcript of the subagent that it started. */
const OfTranscript = OfSession.extend({ subagent: Id.optional() });
const OfMessage = OfTranscript.extend({ messageId: MessageId });

/** Every REST route. The server validates by this table, and the page is typed by it. */
export const API = {
  'GET /api/ws/health': { summary: 'Tell that the server is up; needs no login', reply: Ok },
  'POST /api/login': {
    summary: 'Trade the token, or a pairing code, for a browser cookie',
    body: z.object({ token: z.string().max(4096) }),
    reply: LoggedIn,
  },
  'POST /api/logout': { summary: "Revoke this browser's cookie", reply: Ok },
  'GET /api/openapi.json': { summary: 'Describe this API', reply: z.looseObject({}) },
  'GET /api/server': {
    summary: 'Describe the server and its agents',
    reply: z.object({
      version: z.string(),
      demo: z.boolean(),
      home: z.string(),
      agents: z.array(AgentInfo),
      /** Those of the conversations that workers have had. None can be started here. */
      remoteAgents: z.array(AgentInfo),
      me: Me,
      /** Whether anyone has been invited. */
      hasTeam: z.boolean(),
    }),
  },
  'GET /api/agent/options': {
    summary: "List an agent's models and built-in commands",
    query: z.object({ agent: z.string().default('claude') }),
    reply: AgentOptions,
  },
  'GET /api/activity': {
    summary: 'List the sessions that work, wait or have failed',
    reply: z.array(SessionActivity),
  },
  'GET /api/inbox': {
    summary: 'List what waits for you, oldest first; with `runs=false`, only what conversations ask',
    query: z.object({ runs: z.stringbool().default(true) }),
    reply: z.array(InboxRequest),
  },
  'POST /api/inbox/open': {
    summary: 'Say that a person has begun on a request, which parts their work from its wait',
    body: z.object({ requestId: Id }),
    reply: Ok,
  },
  'POST /api/inbox/answer': {
    summary: 'Answer a request; the first answer wins, and a later one gets 409',
    body: Answer.extend({ requestId: Id }),
    reply: Ok,
  },

  'GET /api/ws/projects': {
    summary: 'List projects, last used first; with `workspaces`, also the folders of their open workspaces',
    /** The folder of a process's instance or of a hand-over is listed only if `including` is its path or id. */
    query: z.object({ workspaces: Switch, including: Path.optional() }),
    reply: z.array(Project),
  },
  'POST /api/ws/project': {
    summary: 'Register and trust a folder, creating it if needed',
    body: z.object({ path: Path }),
    reply: Ok.extend({ project: Project }),
  },
  'PATCH /api/ws/project': {
    summary: 'Trust a project, or stop trusting it',
    body: z.object({ id: ProjectId, trusted: z.boolean() }),
    reply: Ok,
  },
  'POST /api/ws/project/move': {
    summary: 'Say where a project whose folder has gone is now. Its conversations, rules and workspaces follow',
    body: z.object({ id: ProjectId, path: Path }),
    reply: Ok.extend({ project: Project }),
  },
  'DELETE /api/ws/project': {
    summary: "Move a project's conversations to the trash; its files stay",
    query: z.object({ id: ProjectId }),
    reply: Trashed,
  },
  'GET /api/ws/folders': {
    summary: 'Complete the path of a folder',
    query: z.object({ prefix: Path }),
    reply: z.array(z.string()),
  },
  'GET /api/ws/commands': {
    summary: "List the user's and the project's slash commands and skills",
    query: z.object({ projectPath: Path, agent: z.string().default('claude') }),
    reply: z.array(SlashCommand),
  },

  'GET /api/ws/sessions': {
    summary: 'List sessions, newest first',
    query: z.object({
      projectPath: Path.optional(),
      archived: z.enum(['true', 'false']).default('false'),
      /** Whether to list the sessions in runs' worktrees. */
      steps: z.enum(['true', 'false']).default('true'),
      q: z.string().max(200).optional(),
      limit: count(100_000).default(50),
    }),
    reply: z.array(SessionSummary),
  },
  'POST /api/ws/session/new': {
    summary: 'Make an empty session, whose id the first prompt keeps',
    body: z.object({ projectId: ProjectId, agent: z.string().default('claude') }),
    reply: OfSession,
  },
  'GET /api/ws/session': {
    summary: 'Read a page of messages, oldest first',
    query: OfTranscript.extend({
      limit: count(Number.MAX_SAFE_INTEGER).optional(),
      before: MessageId.optional(),
      around: MessageId.optional(),
    }),
    reply: z.array(Message),
  },
  'PATCH /api/ws/session': {
    summary: 'Rename or archive a session; an empty title restores its own',
    body: OfSession.extend({
      title: z.string().trim().max(LIMITS.titleChars).optional(),
      archived: z.boolean().optional(),
    }),
    reply: SessionSummary,
  },
  'DELETE /api/ws/session': {
    summary: 'Move a session to the trash',
    query: OfSession.extend({ projectId: ProjectId.optional() }),
    reply: Trashed,
  },
  'GET /api/ws/session-lookup': {
    summary: "Find a session's project and title",
    query: OfSession,
    reply: SessionSummary,
  },
  'POST /api/ws/session/fork': {
    summary: 'Copy a session into a new one',
    body: OfSession,
    reply: OfSession,
  },
  'GET /api/ws/session/export': { summary: 'Download a session as Markdown', query: OfSession },
  'GET /api/ws/session/message': {
    summary: 'Read one message with nothing cut',
    query: OfMessage,
    reply: Message,
  },
  'GET /api/ws/session/image': {
    summary: "Download an image of a prompt, or with `callId` of a tool's result",
    query: OfMessage.extend({
      callId: Id.optional(),
      index: z.coerce.number<number>().int().min(0).default(0),
    }),
  },

  'GET /api/trash': { summary: 'List what can be restored', reply: z.array(TrashEntry) },
  'POST /api/trash/restore': {
    summary: 'Undo a deletion; 409 for a version whose files were edited since, unless `force`',
    body: z.object({ id: Id, force: z.boolean().default(false) }),
    reply: Ok,
  },
  'DELETE /api/trash': { summary: 'Delete for good', query: z.object({ id: Id }), reply: Ok },

  'POST /api/upload': {
    summary: 'Store the request body as a file to attach to a prompt',
    query: z.object({ name: z.string().min(1).max(255) }),
    reply: Attachment.required(),
  },
  'GET /api/upload': { summary: 'Download an attached file', query: z.object({ id: Id }) },

  ...AGENT_ROUTES,
  ...POLICY_ROUTES,
  ...SEARCH_ROUTES,
  ...OFFICE_ROUTES,
  ...LIVE_MODE_ROUTES,
  ...RUN_ROUTES,
  ...SCHEDULE_ROUTES,
  ...USAGE_ROUTES,
  ...TERMINAL_ROUTES,
  ...FILE_ROUTES,
  ...GIT_ROUTES,
  ...CHECKPOINT_ROUTES,
  ...SERVER_ROUTES,
  ...DEVICE_ROUTES,
  ...TEAM_ROUTES,
  ...ISSUE_ROUTES,
  ...HARNESS_ROUTES,
  ...WORKER_ROUTES,
  ...WORKSPACE_ROUTES,
  ...ASSISTANT_ROUTES,
  ...MODEL_ROUTES,
  ...SKILL_ROUTES,
  ...CONNECTOR_ROUTES,
  ...DOCUMENT_ROUTES,
  ...PROCESS_ROUTES,
  ...APPROVAL_ROUTES,
  ...INSTANCE_ROUTES,
  ...PANEL_ROUTES,
  'GET /api/backup': { summary: 'Download a backup, which lacks the token and the key to the secrets' },
  ...MINING_ROUTES,
  ...IMPROVEMENT_ROUTES,
  ...CONFORMANCE_ROUTES,
  ...FORECAST_ROUTES,
  ...MINING_VIEW_ROUTES,
  ...PEOPLE_ROUTES,
  ...HAND_OVER_ROUTES,
  ...FOLDER_ROUTES,
  ...LIBRARY_ROUTES,
} as const satisfies RouteTable;

export type Route = keyof typeof API;

type Schema<R extends Route, Part extends string> =
  (typeof API)[R] extends Record<Part, infer S extends z.ZodType> ? S : never;
type InputSchema<R extends Route> = Schema<R, 'query'> | Schema<R, 'body'>;

/** What a caller passes, and what a handler receives once defaults are filled in. */
export type RouteInput<R extends Route> = z.input<InputSchema<R>>;
export type RouteArgs<R extends Route> = z.output<InputSchema<R>>;
export type RouteReply<R extends Route> = z.output<Schema<R, 'reply'>>;
