import { LIMITS } from '../../../../contract/platform/limits.ts';
import { titleFrom } from '../../../../contract/platform/titles.ts';
import type { Agents } from '../../../conversations/agents/index.ts';
import type { Catalog } from '../../../conversations/history/index.ts';
import type { ProjectFilter } from '../../../platform/access.ts';
import type { Runs } from '../../runs/index.ts';
import type { Teams } from '../../teams/index.ts';
import type { OwnCases } from '../log.ts';
import { activityOf } from './approvals.ts';
import type { Conversation } from './call-times.ts';

const MESSAGES = 300;
const BOOKKEEPING = /^(todo|plan|question)$/;

/** The last turns of the conversations that were last used. */
export async function lastConversations(
  agents: Agents,
  catalog: Catalog,
  sees: ProjectFilter,
): Promise<Conversation[]> {
  const conversations: Conversation[] = [];
  const seen = (await catalog.contents()).sessions.filter(({ projectPath }) => sees(projectPath));
  for (const { agent, transcript } of seen.slice(0, LIMITS.minedConversations)) {
    const history = agents.all.get(agent)?.history;
    const page = transcript && (await history?.page(transcript, { limit: MESSAGES }).catch(() => undefined));
    if (!history || !transcript || !page) continue;
    const turns: Conversation['turns'] = [];
    for (const { id, role, text, toolCalls = [] } of page.messages) {
      if (role === 'user') turns.push({ id: `${transcript.id} ${id}`, title: titleFrom(text), calls: [] });
      const calls = toolCalls.filter(({ view }) => !BOOKKEEPING.test(view.kind));
      turns.at(-1)?.calls.push(...calls.map((call) => ({ id: call.id, activity: activityOf(call) })));
    }
    conversations.push({
      format: history.format,
      path: transcript.file,
      turns: turns.filter(({ calls }) => calls.length > 0),
    });
  }
  return conversations;
}

/** A case is the tasks that a team finished for one goal, and an activity is the member who did one. */
export function handovers(teams: Teams, runs: Runs, name: string, sees: ProjectFilter): OwnCases {
  const tasks = teams.parts.board.finished();
  const names = new Set(tasks.map(({ team }) => team));
  const goals = new Map(names.values().map((team) => [team, runs.store.list({ origin: `team:${team}` })]));
  const goalOf = ({ team, completedAt }: (typeof tasks)[number]) =>
    goals.get(team)?.find(({ createdAt }) => createdAt <= (completedAt ?? 0))?.id ?? team;
  function titleOf(id: string) {
    const goal = runs.store.get(id);
    return goal && sees(goal.projectPath) ? titleFrom(goal.prompt) : undefined;
  }
  const cases = [...Map.groupBy(tasks, goalOf)].map(([id, own]) => ({
    id,
    title: titleOf(id) ?? own[0]?.team,
    start: own.reduce((first, { createdAt }) => Math.min(first, createdAt), Infinity),
    end: own.reduce((last, { completedAt }) => Math.max(last, completedAt ?? 0), 0),
    done: own.map(({ claimant, owner, createdAt, claimedAt, completedAt }) => {
      const [start, end] = [claimedAt ?? 0, completedAt ?? 0];
      const spans = [
        { kind: 'queue', from: createdAt, to: start } as const,
        { kind: 'agent', from: start, to: end } as const,
      ];
      return { activity: claimant || owner, start, end, spans };
    }),
  }));
  const members = cases.flatMap(({ done }) => done.map(({ activity }) => [activity, { name: activity, by: 'agent' }]));
  return { name, cases, steps: Object.fromEntries(members) };
}
