import { randomUUID } from 'node:crypto';
import { mkdir, open, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { RouteReply } from '../../../contract/api.ts';
import type { SavedWhatIf } from '../../../contract/automation/critical-path.ts';
import type { Scope, View } from '../../../contract/automation/mining-filter.ts';
import type { Source } from '../../../contract/automation/mining.ts';
import type { Run } from '../../../contract/automation/runs.ts';
import { LIMITS } from '../../../contract/platform/limits.ts';
import type { Agents } from '../../conversations/agents/index.ts';
import type { Catalog } from '../../conversations/history/index.ts';
import type { Inbox, PastRequest } from '../../conversations/inbox/index.ts';
import type { Uploads } from '../../conversations/uploads/index.ts';
import type { Access } from '../../platform/access.ts';
import type { Announcer } from '../../platform/announcer.ts';
import type { Config } from '../../platform/config.ts';
import type { Database } from '../../platform/database.ts';
import { downloadHeaders } from '../../platform/downloads.ts';
import { JobProcess } from '../../platform/job-process.ts';
import { type Actor, authoredBy } from '../../platform/tables.ts';
import { inRoomyProcess } from '../../platform/worker-hosts.ts';
import type { Processes } from '../processes/index.ts';
import type { Runs } from '../runs/index.ts';
import type { Teams } from '../teams/index.ts';
import { areAlike } from './analysis/flows.ts';
import { Models } from './conformance/models.ts';
import { ConstraintWatch } from './constraint-watch.ts';
import { Logs } from './logs.ts';
import { approvalsIn } from './own-work/approvals.ts';
import { handovers, lastConversations } from './own-work/own-work.ts';
import { RunCases } from './own-work/run-cases.ts';
import { problems } from './problems.ts';
import type { Answer, Details, Question } from './questions.ts';
import { sql } from './tables.ts';
import type { Input, WORK } from './work.ts';

interface Parts {
  config: Config;
  access: Access;
  db: Database;
  announcer: Announcer;
  agents: Agents;
  catalog: Catalog;
  inbox: Inbox;
  uploads: Uploads;
  runs: Runs;
  teams: Teams;
  processes: Processes;
}

/** A look that nobody asked for reads no more than this. */
const WATCHED_INSTANCES = 100;

const partsOf = (source: string) => [source.split(':')[0] ?? '', source.slice(source.indexOf(':') + 1)] as const;
const sourceOf = ({ process, name }: Run) => (process ? `process:${process.id}` : `workflow:${name}`);

/** Finds the processes in what was really done, and where their time goes. No model is asked. */
export class Mining {
  readonly logs: Logs;
  readonly models: Models;
  readonly workshop = new JobProcess<typeof WORK>('mining', inRoomyProcess, LIMITS.keptLogMinutes * 60_000);
  readonly #parts: Parts;
  readonly #runCases: RunCases;
  readonly #constraints: ConstraintWatch;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.logs = new Logs(parts.db, parts.config.dataDir);
    parts.access.onRemoval(({ person, heir }) => this.logs.passOn(person, heir));
    this.models = new Models(parts);
    this.#runCases = new RunCases(parts);
    this.#constraints = new ConstraintWatch(parts, async (processId, author) => {
      const { input } = await this.#instancesOf(processId, author, WATCHED_INSTANCES);
      return (await this.workshop.run('ask', input, {}, 'loads', [])) as Answer<'loads'>;
    });
  }

  close(): Promise<void> {
    this.#constraints.close();
    return this.workshop.close();
  }

  sources(actor: Actor): Source[] {
    const groups = Map.groupBy(
      this.#completeRunsSeenBy(actor).filter(({ process }) => !process),
      sourceOf,
    );
    return [
      ...[...groups].map(([source, runs]) => ({ source, name: runs[0]?.name ?? '', cases: runs.length })),
      ...this.logs.list(actor),
    ];
  }

  async mine(scope: Scope, actor: Actor): Promise<RouteReply<'GET /api/mining'>> {
    const { source, filter, endings } = scope;
    const [[kind, id], { input, requests }] = [partsOf(source), await this.#gather(source, actor)];
    const isWhole = !filter?.length && !endings;
    const log = kind === 'log' && isWhole ? this.logs.require(id) : undefined;
    const mined = log?.mined ?? (await this.workshop.run('mine', input, await this.#viewOf(scope, actor)));
    if (log && !log.mined) this.logs.remember(id, log, mined);
    const decided: string[][] = this.#parts.db
      .all(sql.selectFrom('offeredFlows').select('steps'))
      .map(({ steps }) => JSON.parse(steps));
    // What ran as a workflow is one already.
    const makesWorkflows = this.#parts.access.has(actor, 'developer');
    const flows =
      makesWorkflows && /^(log|tools|handovers)$/.test(kind)
        ? mined.flows.filter(({ steps }) => !decided.some((other) => areAlike(steps, other)))
        : [];
    const canApply =
      kind === 'process' || (kind === 'workflow' && makesWorkflows && (await this.#workflowOf(source)) !== undefined);
    return { ...mined, flows, name: input.name, approvals: approvalsIn(requests), canApply };
  }

  /** Puts one of the `QUESTIONS` to the cases that pass a scope's filters. */
  async ask<Name extends Question>(
    scope: Scope,
    actor: Actor,
    question: Name,
    ...details: Details<Name>
  ): Promise<Answer<Name>> {
    const { input } = await this.#gather(scope.source, actor);
    const view = await this.#viewOf(scope, actor);
    return (await this.workshop.run('ask', input, view, question, details)) as Answer<Name>;
  }

  /** An activity that the log lacks is refused. */
  async keepEndings(id: string, names: string[] | undefined): Promise<void> {
    const log = { ...this.logs.require(id), mined: undefined };
    const ids = names && ((await this.workshop.run('ask', log, {}, 'idsOf', [names])) as Answer<'idsOf'>);
    this.logs.keepEndings(id, ids);
  }

  /** The run that a case of a source is, if the caller may open it. */
  runOfCase(source: string, key: string, actor: Actor): string | undefined {
    if (!/^(workflow|process|run):/.test(source)) return undefined;
    const { runs, access } = this.#parts;
    return access.rightIn(actor, runs.store.require(key).projectPath) ? key : undefined;
  }

  async export(scope: Scope, format: 'csv' | 'xes', actor: Actor): Promise<Response> {
    const [{ input }, path] = [
      await this.#gather(scope.source, actor),
      join(this.logs.folder, `export-${randomUUID()}`),
    ];
    await mkdir(this.logs.folder, { recursive: true });
    try {
      await this.workshop.run('export', input, format, path, await this.#viewOf(scope, actor));
      const headers = downloadHeaders(
        `${input.name.replace(/\.(csv|tsv|txt|xlsx|xes)(\.gz)?$/i, '')}.${format}`,
        'application/octet-stream',
      );
      return new Response((await open(path)).readableWebStream({ autoClose: true }) as ReadableStream, { headers });
    } finally {
      await rm(path, { force: true });
    }
  }

  async decide(source: string, key: string, name: string | undefined, actor: Actor): Promise<void> {
    const { library } = this.#parts.runs;
    const flow = (await this.mine({ source }, actor)).flows.find((each) => each.key === key);
    if (!flow) throw problems.notOffered();
    if (name) {
      if ((await library.list()).some((filed) => filed.name.toLowerCase() === name.toLowerCase()))
        throw problems.nameTaken({ name });
      await library.save(
        (await import('./workflow-text.ts')).workflowOfFlow(name, flow.steps, source.startsWith('log:')),
      );
    }
    this.#parts.db.run(
      sql.insertInto('offeredFlows').values({ steps: JSON.stringify(flow.steps), ...authoredBy(actor) }),
    );
  }

  /** Returns what the new version is called. */
  async apply(source: string, whatIf: SavedWhatIf, actor: Actor): Promise<string> {
    const [[kind, id], { runs, processes }] = [partsOf(source), this.#parts];
    if (kind === 'process') {
      const { name, version } = await processes.improve(id, whatIf, actor);
      return `${name} v${version}`;
    }
    const { filed, all } =
      (kind === 'workflow' && this.#parts.access.has(actor, 'developer') && (await this.#workflowOf(source))) || {};
    if (!filed?.workflow) throw problems.cannotApply();
    let [stem, number] = [filed.name.replace(/ v\d+$/, '').slice(0, 74), 2];
    while (all?.some(({ name }) => name.toLowerCase() === `${stem} v${number}`.toLowerCase())) number++;
    const { changedWorkflow } = await import('./workflow-text.ts');
    return (await runs.library.save(changedWorkflow(filed.text, filed.workflow.tasks, `${stem} v${number}`, whatIf)))
      .name;
  }

  async #viewOf({ source, filter, endings }: Scope, actor: Actor): Promise<View> {
    const [kind, id] = partsOf(source);
    const keptEndings = kind === 'log' ? this.logs.require(id).endings : undefined;
    return { ...(await this.models.withSteps({ filter, endings }, actor)), keptEndings };
  }

  get #completeRuns(): Run[] {
    return this.#parts.runs.store.list({ status: 'complete', limit: LIMITS.minedRuns });
  }

  #completeRunsSeenBy(actor: Actor): Run[] {
    return this.#completeRuns.filter(({ projectPath }) => this.#parts.access.rightIn(actor, projectPath));
  }

  async #workflowOf(source: string) {
    const run = this.#completeRuns.find((each) => sourceOf(each) === source);
    const all = await this.#parts.runs.library.list(run?.projectPath);
    const filed = all.find(({ name }) => name === run?.name);
    return filed && { filed, all };
  }

  async #gather(source: string, actor: Actor): Promise<{ input: Input; requests: PastRequest[] }> {
    const [[kind, id], { access, agents, catalog, inbox, runs, teams }] = [partsOf(source), this.#parts];
    if (kind === 'log') return { input: { ...this.logs.require(id), mined: undefined } as Input, requests: [] };
    if (kind === 'handovers') return { input: handovers(teams, runs, kind, access.visibleTo(actor)), requests: [] };
    if (kind === 'tools')
      return {
        input: { name: kind, conversations: await lastConversations(agents, catalog, access.visibleTo(actor)) },
        requests: inbox.history({ actor }, LIMITS.policyDecisions),
      };
    if (kind === 'process') return this.#instancesOf(id, actor, LIMITS.minedRuns);
    const list =
      kind === 'run'
        ? [runs.store.require(id)]
        : this.#completeRunsSeenBy(actor).filter((run) => sourceOf(run) === source);
    return this.#runCases.of(list[0]?.name ?? id, list, actor);
  }

  /** The newest so many of each status. Whoever may change a process may measure all its instances. */
  #instancesOf(processId: string, actor: Actor, limit: number) {
    const { runs, processes } = this.#parts;
    const list = (['complete', 'running', 'paused'] as const)
      .flatMap((status) => runs.store.list({ processId, status, limit }))
      .toSorted((a, b) => b.createdAt - a.createdAt);
    return this.#runCases.of(processes.store.require(processId).name, list, actor);
  }
}
