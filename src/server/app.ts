import { wireAdmin } from './admin/index.ts';
import { wireAutomation } from './automation/index.ts';
import { type RemoteLease, addRemoteAgents } from './automation/workers/index.ts';
import { SPECIAL_COLUMNS as columns } from './columns.ts';
import { wireContent } from './content/index.ts';
import { Skills } from './content/skills/index.ts';
import type { Agents } from './conversations/agents/index.ts';
import { type Conversations, openArchive, wireConversations } from './conversations/index.ts';
import { type Front, wireFront } from './front/index.ts';
import { Auth } from './platform/auth.ts';
import type { Config } from './platform/config.ts';
import { type Platform, openPlatform } from './platform/index.ts';
import { inBackground } from './platform/log.ts';
import { serve } from './platform/serve.ts';
import { readText, saveText } from './workbench/files/index.ts';
import { wireWorkbench } from './workbench/index.ts';

/** Long enough for a server that is shutting down to let go of the data. */
const LOCK_WAIT_MS = 2500;
const PURGE_EVERY_MS = 6 * 3600_000;

export interface App {
  url: string;
  token: string;
  close(): Promise<void>;
}

/**
 * Builds the areas in order. Each gets those before it, and reaches a later one only through a port that is
 * filled here. A guest serves one command, and takes up no other work.
 */
export async function startApp(config: Config, { isGuest = false } = {}): Promise<App> {
  const platform: Platform = openPlatform(config, isGuest ? 0 : LOCK_WAIT_MS, {
    projectOf: (path) => conversations.locations.lastSeen(path)?.projectPath ?? path,
    authorOf: (path) => conversations.projects.authorOf(path),
    holdsMembersWork: (path) => conversations.projects.holdsMembersWork(path),
  });
  await platform.children.reapLeftovers();
  const auth: Auth = new Auth(config, platform.db, platform.access, { hasProvider: () => admin.hasProvider() });
  const { leases, ...ports } = agentPorts(config);

  const conversations: Conversations = wireConversations(platform, { ...ports, columns });
  const workbench = wireWorkbench(platform, conversations, { isGuest });
  const content = wireContent(platform, conversations, workbench, {
    skills: ports.skills,
    assistant: { agentFor: (actor) => front.assistant.agentFor(actor) },
  });
  const automation = wireAutomation(platform, conversations, workbench, {
    leases,
    isGuest,
    formats: content.documents.formats,
  });
  const front: Front = wireFront(platform, conversations, automation);
  const admin = wireAdmin(platform, conversations, workbench, content, automation, { auth, columns });
  const areas = [conversations, workbench, content, automation, front, admin].map(({ area }) => area);

  const server = await serve(areas, { config, auth, guard: admin.guard });
  conversations.tools.listensAt(server.url);
  platform.lock.announce(server.url);
  if (!isGuest) for (const area of areas) area.takeUp?.();
  if (!isGuest) inBackground(platform.loginPath.refresh(() => platform.announcer.outdated('GET /api/server')));
  const purgeOld = () => inBackground(Promise.all(areas.map((area) => area.purgeOld?.())));
  const purging = setInterval(purgeOld, PURGE_EVERY_MS).unref();
  purgeOld();

  async function close(): Promise<void> {
    clearInterval(purging);
    // Before the sockets close, or runs would take that for lost workers.
    const stopped = Promise.all(areas.toReversed().map((area) => area.stop?.()));
    server.close();
    await stopped;
    await Promise.all(areas.map((area) => area.close?.()));
    await Promise.all([platform.children.stopAll(), ...areas.map((area) => area.drain?.())]);
    await conversations.archive.close();
    platform.close();
  }

  return { url: server.url, token: auth.token, close };
}

/** For a command that reads history while no server runs. */
export function openHistory(config: Config) {
  const platform = openPlatform(config, 0);
  const archive = openArchive(platform, agentPorts(config));
  return { ...archive, close: () => archive.close().finally(platform.close) };
}

/** The built-in agent's skills and files, and the agents on other machines. */
function agentPorts(config: Config) {
  const leases = new Set<RemoteLease>();
  return {
    leases,
    skills: new Skills(config),
    files: { readText, saveText },
    addRemoteAgents: (agents: Agents) => addRemoteAgents(config, agents, leases),
  };
}
