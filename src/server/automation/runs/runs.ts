import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Run, RunDetail, StepExecution } from '../../../contract/automation/runs.ts';
import type { Workflow } from '../../../contract/automation/workflows.ts';
import type { InboxRequest } from '../../../contract/conversations/inbox.ts';
import type { Language } from '../../../contract/platform/languages.ts';
import { coalesce } from '../../platform/coalesce.ts';
import type { Cutoff } from '../../platform/cutoff.ts';
import { UserError } from '../../platform/errors.ts';
import { inBackground } from '../../platform/log.ts';
import { problems as platformProblems } from '../../platform/problems.ts';
import { Serial } from '../../platform/serial.ts';
import type { Actor } from '../../platform/tables.ts';
import { type VisitedFolder, refsOfRun } from '../../workbench/workspaces/index.ts';
import { Alarms } from './alarms.ts';
import { passOnRuns, pauseCutOff } from './cutoff.ts';
import { detailOf } from './detail.ts';
import { folderOf } from './late-work.ts';
import { Library } from './library.ts';
import { RunLists } from './lists.ts';
import { notifyAssignee } from './notify-assignee.ts';
import { deleteOwnFolder } from './own-folder.ts';
import { requireMayApprove } from './own-request.ts';
import type { StepHandler, PromptSource, Parts, Services } from './parts.ts';
import { problems } from './problems.ts';
import { Results, resultOf } from './results.ts';
import { NOT_ENDED, prepareRetry } from './retry.ts';
import { Slots } from './slots.ts';
import { PLACEHOLDER } from './step-checks.ts';
import { RunStore } from './store.ts';
import { Supervisor } from './supervisor.ts';
import { WakeUps } from './wake-ups.ts';

const ANNOUNCE_MS = 100;
const ANNOUNCE_OUTPUT_MS = 500;
/** Earlier versions kept a second record of steps here, which holds nothing that `madang.db` lacks. */
const RETIRED_FILES = ['engine.db', 'engine.db-wal', 'engine.db-shm'];

export interface RunOrder {
  /** The same id again gives the same run. */
  id?: string;
  projectPath: string;
  prompt: string;
  /** A name, or a workflow that has been checked. */
  workflow: string | Workflow;
  budget?: number;
  check?: string;
  inPlace: boolean;
  /** The branch to start from. */
  base?: string;
  origin?: string;
  process?: Run['process'];
  language?: Language;
}

const isOverBudget = ({ budget, tokens }: Run) => budget > 0 && tokens >= budget;
const usesGoal = ({ tasks }: Workflow) =>
  tasks.some(({ promptTemplate }) => promptTemplate.matchAll(PLACEHOLDER).some(([, , field]) => !field));

/** Its steps are for agents and people alone, and it uses no git. */
const runsNoCommand = ({ workflow, inPlace }: Pick<RunOrder, 'workflow' | 'inPlace'>) =>
  inPlace &&
  typeof workflow !== 'string' &&
  workflow.tasks.every((step) => 'flow' in step || step.type === 'agent' || step.type === 'approval');

/** Starts, pauses, retries, lands and deletes runs. Workflows, teams and schedules are all ways to make one. */
export class Runs {
  readonly store: RunStore;
  readonly library: Library;
  readonly lists: RunLists;
  readonly alarms: Alarms;
  readonly wakeUps: WakeUps;
  readonly #parts: Parts;
  readonly #supervisor: Supervisor;
  /** One change to a run at a time, since most must wait for its agents to stop. */
  readonly #serial = new Serial();

  constructor(services: Services) {
    const { config, db, inbox, agents, announcer, trash } = services;
    const store = (this.store = new RunStore(db, inbox));
    const library = (this.library = new Library(config, agents, trash));
    this.#parts = {
      ...services,
      store,
      library,
      alarms: (this.alarms = new Alarms(db)),
      wakeUps: (this.wakeUps = new WakeUps(db)),
      agentSlots: new Slots(config.runAgents),
      promptSources: new Map(),
      stepHandlers: new Map(),
    };
    this.lists = new RunLists(this.#parts);
    this.#supervisor = new Supervisor(this.#parts);
    store.changed.listen(
      coalesce(ANNOUNCE_MS, () => {
        announcer.outdated('GET /api/runs');
        announcer.outdated('GET /api/run');
        announcer.outdated('GET /api/run/requests');
      }),
    );
    store.printed.listen(coalesce(ANNOUNCE_OUTPUT_MS, () => announcer.outdated('GET /api/run')));
    store.changed.listen((id) => this.#watchBudget(id));
    services.access.cutoffs.listen((cutoff) => this.#cutOff(cutoff));
    services.workspaces.serve({
      resultOf: (id) => resultOf(this.#parts, id),
      setLanded: (id, mergedAt) => store.update(id, { mergedAt }),
      setBranch: (id, branch) => store.update(id, { branch, outcome: undefined }),
      redo: (id, stepId, prompt) => this.#redo(id, stepId, prompt),
    });
  }

  /** Goes on with what the last server left running. */
  takeUp(): void {
    for (const name of RETIRED_FILES) rmSync(join(this.#parts.config.dataDir, name), { force: true });
    this.#supervisor.takeUp();
    this.alarms.start();
  }

  registerOrigin(originKind: string, promptSource: PromptSource | undefined, stepHandler?: StepHandler): void {
    if (promptSource) this.#parts.promptSources.set(originKind, promptSource);
    if (stepHandler) this.#parts.stepHandlers.set(originKind, stepHandler);
  }

  /** Throws unless it exists, and can be run as ordered. */
  async requireWorkflow(order: RunOrder): Promise<Workflow> {
    const { projectPath, prompt, inPlace } = order;
    const workflow =
      typeof order.workflow === 'string' ? await this.library.require(order.workflow, projectPath) : order.workflow;
    if (!prompt.trim() && usesGoal(workflow)) throw problems.needsGoal();
    if (inPlace && workflow.tasks.some(({ type }) => type === 'pick')) throw problems.raceInPlace();
    return workflow;
  }

  async start({ id = randomUUID(), language = 'en', ...order }: RunOrder, actor: Actor): Promise<Run> {
    const { prompt, origin, process, check, inPlace } = order;
    const { access, db, projects, workspaces } = this.#parts;
    const { path: projectPath, trusted, ofAssistant } = await projects.requirePath(order.projectPath);
    if (!access.worksIn(actor, projectPath) || !(access.has(actor, 'developer') || runsNoCommand(order)))
      throw platformProblems.beyondRole();
    if (!trusted && !(ofAssistant && runsNoCommand(order))) throw problems.untrusted();
    const workflow = await this.requireWorkflow({ ...order, projectPath });
    const { base, repository } = inPlace ? {} : await this.#startOf(projectPath, order.base);

    if (!this.store.get(id)) {
      const spending = { budget: order.budget ?? workflow.budget ?? 0, tokens: 0, costUsd: 0 };
      db.transaction(() => {
        if (base) workspaces.begin(id, base, { projectPath, goal: prompt || workflow.name, actor, language });
        this.store.add(
          {
            id,
            name: workflow.name,
            prompt,
            projectPath,
            origin,
            startedBy: actor,
            process,
            base: base?.start,
            status: 'running',
            ...spending,
            createdAt: Date.now(),
          },
          { steps: workflow.tasks, actor, language, check: check || undefined, repository, epoch: 0 },
        );
      });
      this.#supervisor.launch(id);
    }
    return this.store.require(id);
  }

  pause(id: string): Promise<void> {
    return this.#change(id, ['running', 'paused'], async () => {
      this.store.update(id, { status: 'paused' });
      await this.#supervisor.halt(id);
    });
  }

  cancel(id: string): Promise<void> {
    return this.#change(id, ['running', 'paused', 'cancelled'], async () => {
      this.store.update(id, { status: 'cancelled', error: undefined, endedAt: Date.now() });
      await this.#supervisor.halt(id);
      this.#supervisor.tidyUp(id);
    });
  }

  resume(id: string, budget?: number): Promise<void> {
    return this.#change(id, ['running', 'paused', 'cancelled'], async (run) => {
      if (run.status === 'cancelled') await this.#parts.workspaces.reopen(id);
      this.#goOn({ ...run, budget: budget ?? run.budget });
    });
  }

  retry(id: string, stepId?: string): Promise<void> {
    return this.#change(id, stepId ? undefined : ['failed', 'running'], async () => {
      const { steps, process } = detailOf(this.store, id);
      // A process may loop, so there is no telling which steps come after a given one.
      if (process && stepId) throw new UserError(400, 'A process can only be retried as a whole.');
      if (stepId && !steps.some((step) => step.id === stepId)) throw problems.unknownStep({ id: stepId });
      await this.#supervisor.halt(id);
      await this.#parts.workspaces.reopen(id);
      await prepareRetry(this.#parts, id, stepId);
      this.#goOn(this.store.require(id));
    });
  }

  /** Passes a person's step to another, with whom it then stays. */
  passOn(requestId: string, to: Actor): InboxRequest {
    const { access, db, inbox } = this.#parts;
    requireMayApprove(access, inbox.findWaiting(requestId) ?? {}, to);
    return db.transaction(() => {
      const request = this.assign(requestId, to);
      this.store.notePassedOn(request.runId ?? '', request.callId, to);
      return request;
    });
  }

  /** Gives a person's step to whoever is now in charge of it. */
  assign(requestId: string, to: Actor): InboxRequest {
    const { inbox, access } = this.#parts;
    const request = inbox.findWaiting(requestId);
    if (!request?.assignee || !request.runId) throw problems.notAssignable();
    if (!access.has(to, 'member')) throw platformProblems.notATeammate();
    inbox.assign(request, to);
    notifyAssignee(this.#parts, this.store.require(request.runId), { ...request, assignee: to });
    this.store.changed.emit(request.runId);
    return request;
  }

  detail(id: string): RunDetail {
    return detailOf(this.store, id);
  }

  folderOf(id: string, visit: StepExecution): VisitedFolder | undefined {
    return folderOf(this.#parts, id, visit);
  }

  results(id: string): Results {
    return new Results(this.#parts, id);
  }

  /** Lands its result, and settles only once that is done or refused. */
  async merge(id: string, actor: Actor, language: Language): Promise<void> {
    const { done } = await this.#change(id, ['complete'], () => this.#parts.workspaces.land(id, actor, language));
    await done;
  }

  /** If some of its work had not landed, `recoveryRef` is the prefix of the refs that keep it. */
  remove(id: string, force: boolean, actor: Actor): Promise<{ recoveryRef?: string; trashId?: string }> {
    return this.#change(id, ['paused', 'complete', 'failed', 'cancelled'], async (run) => {
      const { workspaces } = this.#parts;
      const holding = await workspaces.unlanded(id);
      if (holding.length > 0 && !force) throw problems.holdsWork({ ids: holding.join(', ') });
      await workspaces.remove(id, actor, holding.length > 0);
      const trashId = await deleteOwnFolder(this.#parts, run, actor);
      this.store.remove(id);
      return { recoveryRef: holding.length > 0 ? refsOfRun(id) : undefined, trashId };
    });
  }

  async close(): Promise<void> {
    this.alarms.close();
    await this.#supervisor.close();
    await this.#serial.drain();
  }

  #change<Result>(
    id: string,
    allowed: Run['status'][] | undefined,
    change: (run: Run) => Promise<Result>,
  ): Promise<Result> {
    return this.#serial.run(id, () => {
      const run = this.store.require(id);
      if (allowed?.includes(run.status) === false) throw problems.wrongStatus({ status: run.status });
      return change(run);
    });
  }

  #cutOff(cutoff: Cutoff): void {
    const { access, inbox } = this.#parts;
    const paused = pauseCutOff(this.#parts, cutoff);
    for (const id of paused)
      cutoff.stop(() => {
        // Without waiting its turn, or a step would fail on finding its agent ended.
        const halted = this.#supervisor.halt(id);
        return this.#serial.run(id, () => halted);
      });
    if (!cutoff.departure) return;
    const { person, heir } = cutoff.departure;
    passOnRuns(this.#parts, cutoff.departure);
    if (access.has(person, 'member')) return;
    for (const { requestId, runId = '' } of inbox.waiting({ assignee: person }))
      if (!paused.includes(runId)) this.assign(requestId, heir);
  }

  #redo(id: string, stepId: string, prompt: string): Promise<void> {
    return this.#change(id, ['complete'], async (run) => {
      await this.#parts.workspaces.reopen(id);
      const entries = this.store.entries(id);
      const at = entries.findLastIndex(({ visit }) => visit.stepId === stepId);
      const { visit, notes } = entries[at] ?? {};
      if (!visit || !notes?.talk) throw problems.unknownStep({ id: stepId });
      this.#parts.db.transaction(() => {
        const talk = { ...notes.talk, passedOver: [], sends: (notes.talk?.sends ?? 0) + 1, due: prompt };
        this.store.saveVisit(id, { ...visit, ...NOT_ENDED }, { ...notes, talk });
        this.store.dropVisits(
          id,
          entries.slice(at + 1).map((later) => later.visit.key),
        );
        this.#goOn(run);
      });
    });
  }

  #goOn(run: Run): void {
    const { id, budget } = run;
    if (isOverBudget(run)) throw problems.budgetSpent({ budget });
    this.store.update(id, { status: 'running', budget, error: undefined, endedAt: undefined });
    this.#supervisor.launch(id);
  }

  #watchBudget(id: string): void {
    const run = this.store.get(id);
    if (run?.status !== 'running' || !isOverBudget(run)) return;
    const error = problems.budgetSpent({ budget: run.budget }).inLanguage(this.store.setupOf(id).language);
    this.store.update(id, { status: 'paused', error });
    this.#supervisor.notify(id, 'needs_you', error);
    inBackground(this.#serial.run(id, () => this.#supervisor.halt(id)));
  }

  async #startOf(path: string, branch: string | undefined) {
    const base = await this.#parts.workspaces.baseIn(path, branch);
    const { root, scope } = await this.#parts.repositories.require(path);
    return { base, repository: { root, scope } };
  }
}
