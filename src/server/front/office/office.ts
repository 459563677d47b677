import { existsSync } from 'node:fs';
import type { Department } from '../../../contract/conversations/agents.ts';
import { shownFolder } from '../../../contract/conversations/assistant-folders.ts';
import type { Office, OfficeAgent } from '../../../contract/front/office.ts';
import type { Runs } from '../../automation/runs/index.ts';
import { type Agents, claudeConfigDir } from '../../conversations/agents/index.ts';
import type { Locations } from '../../conversations/locations/index.ts';
import type { Projects } from '../../conversations/projects/index.ts';
import type { Activity, Observers, Present } from '../../conversations/sessions/index.ts';
import type { ProjectFilter } from '../../platform/access.ts';
import type { Announcer } from '../../platform/announcer.ts';
import { coalesce } from '../../platform/coalesce.ts';
import type { Config } from '../../platform/config.ts';
import { inBackground } from '../../platform/log.ts';
import { companyFile } from './company.ts';
import { Premises } from './premises.ts';
import { Roster, type Seated } from './roster.ts';
import type { Timeline } from './timeline.ts';

const SETTLE_MS = 25;
/** An idle process ends, and a title arrives, without an event. */
const RECHECK_MS = 3000;

interface Parts {
  config: Config;
  agents: Agents;
  activity: Activity;
  observers: Observers;
  projects: Projects;
  locations: Locations;
  runs: Runs;
  announcer: Announcer;
  timeline: Timeline;
}

export const isSeenBy = (sees: ProjectFilter) => (agent: OfficeAgent) => sees(agent.folder ?? agent.projectPath);

/** Keeps the roster, whether or not anyone looks, so that the timeline has no gaps. */
export class OfficeService {
  readonly #parts: Parts;
  readonly #premises: Premises;
  readonly #roster = new Roster();
  readonly #updateSoon = coalesce(SETTLE_MS, () => inBackground(this.#update()));
  readonly #recheck = coalesce(RECHECK_MS, this.#updateSoon);
  #isClosed = false;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#premises = new Premises(claudeConfigDir(parts.config), parts.config.userHome);
    parts.observers.events.listen(this.#updateSoon);
    parts.agents.externalChanged.listen(this.#updateSoon);
    this.#recheck();
  }

  async read(projectPath?: string, sees: ProjectFilter = () => true): Promise<Office> {
    const main = projectPath
      ? (await this.#parts.projects.requirePath(projectPath)).path
      : await this.#usualProject(sees);
    const office = await this.#premises.around((await this.#update()).filter(isSeenBy(sees)), main);
    // Without a project they are the host's own, which those see who see every project.
    const departments = [...office.departments, ...this.#departmentsOfRuns()].filter((each) =>
      sees(each.projectPath ?? ''),
    );
    return { ...office, departments, problems: sees('') ? office.problems : [] };
  }

  close(): void {
    if (!this.#isClosed) this.#parts.timeline.record([]);
    this.#isClosed = true;
  }

  #departmentsOfRuns(): Department[] {
    const { store } = this.#parts.runs;
    return store
      .list({ status: 'running', processId: null })
      .flatMap(({ id, projectPath }) =>
        store.setupOf(id).steps.flatMap(({ department: name }) => (name ? { name, description: '', projectPath } : [])),
      );
  }

  /** An agent sits in its project's building, not its worktree's. */
  #seated(present: Present): Seated {
    const { store } = this.#parts.runs;
    const { runId, stepId } = store.ofSession(present.sessionId) ?? {};
    const run = runId && store.get(runId);
    const home = this.#parts.locations.lastSeen(present.projectPath)?.projectPath ?? present.projectPath;
    if (!run) return { ...present, building: shownFolder(home) };
    const role = store.setupOf(run.id).steps.find(({ id }) => id === stepId)?.department;
    return { ...present, role, building: shownFolder(run.projectPath) };
  }

  /** Not the latest, or the buildings would swap places as agents work. */
  async #usualProject(sees: ProjectFilter): Promise<string | undefined> {
    const byUse = (await this.#parts.projects.list())
      .filter(({ ofAssistant, path }) => !ofAssistant && sees(path))
      .toSorted((a, b) => b.sessions.length - a.sessions.length || a.path.localeCompare(b.path));
    return (byUse.find(({ path }) => existsSync(companyFile(path))) ?? byUse[0])?.path;
  }

  async #update(): Promise<OfficeAgent[]> {
    const { activity, timeline, announcer } = this.#parts;
    const present = this.#isClosed ? [] : await activity.present();
    if (this.#isClosed) return [];
    const agents = this.#roster.update(present.map((one) => this.#seated(one)));
    if (timeline.record(agents)) announcer.outdated('GET /api/office');
    if (agents.length > 0) this.#recheck();
    return agents;
  }
}
