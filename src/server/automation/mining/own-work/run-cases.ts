import { type Span, without } from '../../../../contract/automation/lead-time.ts';
import type { Run, RunDetail, RunEvent, StepExecution } from '../../../../contract/automation/runs.ts';
import type { Step } from '../../../../contract/automation/workflows.ts';
import { type FormField, type FormValue } from '../../../../contract/platform/forms.ts';
import { LIMITS } from '../../../../contract/platform/limits.ts';
import { titleFrom } from '../../../../contract/platform/titles.ts';
import type { Inbox, PastRequest } from '../../../conversations/inbox/index.ts';
import type { Access } from '../../../platform/access.ts';
import type { Actor } from '../../../platform/tables.ts';
import type { Runs } from '../../runs/index.ts';
import type { Done, OwnCases } from '../log.ts';
import { type Described, describeSteps, isEvent, isWatching } from './run-steps.ts';

interface Setting {
  step: Step;
  isAgain: boolean;
  /** Whether what it waits with is an agent's work. */
  followsAgent: boolean;
  requests: PastRequest[];
  now: number;
}

/** What a visit was at each moment, from the changes of its status. A person's work begins when they touch its request. */
function spansOf(
  changes: { at: number; visit: StepExecution }[],
  { step, isAgain, followsAgent, requests, now }: Setting,
): Span[] {
  const { key, sessionId } = changes.at(-1)?.visit ?? {};
  const isByPerson = step.type === 'approval';
  const approvals = requests
    .filter((each) => sessionId && each.sessionId === sessionId)
    .map(({ from, to = now }): Span => ({ kind: 'review', from, to }));
  const touched = requests.flatMap(({ callId, openedAt, to = now }): Span[] =>
    callId === key && openedAt ? [{ kind: isAgain ? 'rework' : 'human', from: openedAt, to }] : [],
  );
  return changes.flatMap(({ at: from, visit: { status } }, index): Span[] => {
    const to = Math.max(changes[index + 1]?.at ?? now, from);
    if (status === 'queued' || (status === 'running' && isByPerson)) return [{ kind: 'queue', from, to }];
    if (status === 'running') return without({ kind: isAgain ? 'rework' : 'agent', from, to }, approvals);
    return status === 'waiting'
      ? without({ kind: followsAgent || !isByPerson ? 'review' : 'queue', from, to }, touched)
      : [];
  });
}

/** The last value of each field. Long texts and files tell no cases apart. */
function attributesOf({ process, steps, visits }: RunDetail): Record<string, string | number> {
  const forms = steps.flatMap(({ flow }) => (flow && 'form' in flow.node ? flow.node.form : (flow?.form ?? [])));
  const fields = new Map<string, FormField>(forms.map((field) => [field.name, field]));
  const given: [string, FormValue][] = [process, ...visits].flatMap((each) => Object.entries(each?.values ?? {}));
  return Object.fromEntries(
    given
      .filter(([name]) => !/^(long text|file)$/.test(fields.get(name)?.type ?? ''))
      .map(([name, value]) => [name, typeof value === 'boolean' ? (value ? '✓' : '✗') : value]),
  );
}

/** Turns runs into cases. Of a run that the caller may not open, only the steps and their times are told. */
export class RunCases {
  readonly #parts: { access: Access; inbox: Inbox; runs: Runs };

  constructor(parts: { access: Access; inbox: Inbox; runs: Runs }) {
    this.#parts = parts;
  }

  /** `list` has the newest first. Steps are described as the newest run that has them does. */
  async of(name: string, list: Run[], actor: Actor): Promise<{ input: OwnCases; requests: PastRequest[] }> {
    const { access, inbox, runs } = this.#parts;
    const input = { name, cases: [] as OwnCases['cases'], steps: {} };
    const [seen, versions] = [[] as PastRequest[], new Map<number | string, Described>()];
    for (const { id, process, projectPath } of list.toReversed()) {
      // It may have been deleted while the others were read.
      if (!runs.store.get(id)) continue;
      const run = runs.detail(id);
      const described = versions.get(process?.version ?? id) ?? describeSteps(run.steps);
      if (process) versions.set(process.version, described);
      Object.assign(input.steps, described);

      const sessionIds = runs.store.sessionsOf([id]);
      const requests = [{ runId: id }, ...(sessionIds.length > 0 ? [{ sessionIds }] : [])].flatMap((of) =>
        inbox.history(of, LIMITS.policyDecisions),
      );
      const isSeen = !!access.rightIn(actor, projectPath);
      if (isSeen) seen.push(...requests);
      const end = run.endedAt ?? Date.now();
      input.cases.push({
        id,
        title: isSeen ? titleFrom(run.prompt || run.name) : undefined,
        start: run.createdAt,
        end,
        isOpen: run.status === 'running' || run.status === 'paused',
        attributes: isSeen ? attributesOf(run) : {},
        done: this.#doneIn(run, described, requests, end).map((each) =>
          isSeen ? each : { ...each, resource: undefined },
        ),
      });
      await new Promise(setImmediate);
    }
    return { input, requests: seen };
  }

  #doneIn({ id, steps, visits }: RunDetail, described: Described, requests: PastRequest[], now: number): Done[] {
    const { access, runs } = this.#parts;
    const events = runs.store.historyOf(id).flatMap(({ event, createdAt: at }) => {
      const parsed: RunEvent = JSON.parse(event);
      return parsed.type === 'visit' ? { at, visit: parsed.visit } : [];
    });
    const [changes, seen] = [Map.groupBy(events, ({ visit }) => visit.key), new Set<string>()];

    return visits.flatMap(
      ({ key, stepId, status, purpose, round, person, agent, startedAt, endedAt: end = now }): Done[] => {
        const step = Object.hasOwn(described, stepId) ? steps.find((each) => each.id === stepId) : undefined;
        // A question about rounds or flows is not the step's work, and an event that did not come is nothing at all.
        if (!step || purpose || status === 'skipped') return [];
        const isUnfinished = status !== 'complete' && status !== 'failed';
        if (isEvent(step)) {
          if (isUnfinished && (isWatching(step) || status === 'cancelled')) return [];
          const start = isWatching(step) ? end : startedAt;
          return [{ activity: stepId, start, end, isUnfinished, spans: [{ kind: 'idle', from: start, to: end }] }];
        }
        const isRound = round?.of !== undefined && round.number > 1;
        const followsAgent = described[described[stepId]?.dependsOn?.[0] ?? '']?.by === 'agent';
        const setting = { step, isAgain: seen.has(stepId) && !isRound, followsAgent, requests, now: end };
        seen.add(stepId);
        // A retry uses the keys of the visits that it dropped.
        const spans = spansOf(changes.get(key)?.filter(({ at }) => at >= startedAt) ?? [], setting);
        const resource = agent ?? (person && access.authorOf(person).name);
        return [{ activity: stepId, start: startedAt, end, isUnfinished, isRound, resource, spans }];
      },
    );
  }
}
