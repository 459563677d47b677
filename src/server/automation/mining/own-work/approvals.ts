import type { Approval } from '../../../../contract/automation/mining.ts';
import type { InboxRequest } from '../../../../contract/conversations/inbox.ts';
import type { ToolCall } from '../../../../contract/conversations/messages.ts';
import type { WrittenRule } from '../../../../contract/conversations/policy.ts';
import type { PastRequest } from '../../../conversations/inbox/index.ts';
import { most } from '../analysis/statistics.ts';

const SHOWN = 10;
/** Their second word says what they do. */
const WITH_VERBS = /^(git|npm|pnpm|yarn|bun|cargo|go|docker|kubectl|gh|pip|uv|make|dotnet|mvn|gradle)$/;
/** Allowing one of these by its first words would allow anything, or what cannot be undone. */
const TOO_WIDE =
  /^(rm|sudo|sh|bash|zsh|env|xargs|eval|node|python3?|perl|ruby|npx|curl|wget|ssh|dd|mv|chmod|git (push|reset|clean))\b/;

/** The first words of a command, such as "npm run test". */
function wordsOf(command: string): string {
  const [program = '', verb = '', more = ''] = command
    .replace(/^(\s*cd\s+\S+\s*(&&|;))+/, '')
    .replace(/^(\s*\w+=\S*)+/, '')
    .trim()
    .split(/\s+/);
  const words = WITH_VERBS.test(program) ? [program, verb, ...(verb === 'run' ? [more] : [])] : [program];
  return words
    .filter((word, index) => index === 0 || /^[\w:.][\w:.-]*$/.test(word))
    .join(' ')
    .slice(0, 80);
}

/** What a call is, in terms that all agents share. */
export function activityOf({ name, view }: Pick<ToolCall, 'name' | 'view'>): string {
  if (view.kind === 'command') return wordsOf(view.command) || 'command';
  return view.kind === 'other' ? name.replace(/^mcp_+/, '') : view.kind;
}

function ruleFor({ toolName, view }: InboxRequest): Pick<WrittenRule, 'kind' | 'pattern'> | undefined {
  if (view.kind === 'command') {
    const pattern = wordsOf(view.command);
    const isAlone = !/[;&|<>`\n]|\$\(/.test(view.command) && view.command.trim().startsWith(pattern);
    return isAlone && pattern && !TOO_WIDE.test(pattern) && !WITH_VERBS.test(pattern)
      ? { kind: 'command', pattern }
      : undefined;
  }
  const host = view.kind === 'web' && URL.parse(view.target)?.hostname;
  if (host) return { kind: 'network', pattern: host };
  if (view.kind === 'edit' && !view.others) return { kind: 'write', pattern: view.path };
  const [, server, tool] = /^mcp__(.+?)__(.+)$/.exec(toolName) ?? [];
  return server ? { kind: 'mcp', pattern: `${server}/${tool}` } : undefined;
}

/** What agents waited longest for. A request that a rule itself made wait is left to that rule. */
export function approvalsIn(requests: PastRequest[]): Approval[] {
  const answered = requests.filter(({ kind, sessionId, to }) => kind === 'tool' && sessionId && to);
  const groups = Map.groupBy(
    answered,
    (request) => ruleFor(request)?.pattern ?? `${activityOf({ ...request, name: request.toolName })} …`,
  );
  const approvals = [...groups].map(([subject, group]): Approval => {
    const [denied, rule] = [group.filter(({ isDenied }) => isDenied).length, group[0] && ruleFor(group[0])];
    const isSafe = denied === 0 && group.every((request) => !request.rule || request.rule.source === 'preset');
    const waited = group.reduce((sum, { from, to = from }) => sum + to - from, 0);
    return {
      subject,
      count: group.length,
      denied,
      waited,
      rule: rule && isSafe ? { ...rule, verdict: 'allow' } : undefined,
    };
  });
  return most(approvals, ({ waited }) => waited, SHOWN);
}
