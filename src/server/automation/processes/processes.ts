import { randomUUID } from 'node:crypto';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { SavedWhatIf } from '../../../contract/automation/critical-path.ts';
import type { Process, ProcessCheck } from '../../../contract/automation/processes.ts';
import type { Run } from '../../../contract/automation/runs.ts';
import { type FormValues, valueText } from '../../../contract/platform/forms.ts';
import type { Language } from '../../../contract/platform/languages.ts';
import { titleFrom } from '../../../contract/platform/titles.ts';
import type { Inbox } from '../../conversations/inbox/index.ts';
import type { Projects } from '../../conversations/projects/index.ts';
import type { Sessions } from '../../conversations/sessions/index.ts';
import type { Tools } from '../../conversations/tools/index.ts';
import type { Uploads } from '../../conversations/uploads/index.ts';
import type { Access } from '../../platform/access.ts';
import type { Announcer } from '../../platform/announcer.ts';
import { type Config, assistantFolder } from '../../platform/config.ts';
import type { Database } from '../../platform/database.ts';
import { requireValues } from '../../platform/form-values.ts';
import { problems as platformProblems } from '../../platform/problems.ts';
import type { Actor } from '../../platform/tables.ts';
import type { Runs } from '../runs/index.ts';
import { Approvals } from './approvals/approvals.ts';
import { Forecasts } from './instances/forecasts.ts';
import { problems } from './problems.ts';
import { Reports } from './running/reports.ts';
import { handleStep } from './running/steps.ts';
import { ProcessStore } from './store.ts';
import { processTools } from './tools.ts';

interface Parts {
  config: Config;
  access: Access;
  db: Database;
  announcer: Announcer;
  projects: Projects;
  sessions: Sessions;
  inbox: Inbox;
  uploads: Uploads;
  tools: Tools;
  runs: Runs;
}

interface Order {
  id: string;
  values: FormValues;
  /** The same again gives the same instance. */
  runId?: string;
  origin?: string;
  language?: Language;
}

const loadBpmn = () => import('./definitions.ts');

export async function checkFile(bytes: Uint8Array): Promise<ProcessCheck> {
  const { Compiled, readBpmn, textOfFile } = await loadBpmn();
  return new Compiled(await readBpmn(textOfFile(bytes))).check('en');
}

/** A file's steps, and its text with a drawing. It need not be able to run. */
export async function modelOfFile(bytes: Uint8Array) {
  const { Compiled, readBpmn, textOfFile, repaired, completed } = await loadBpmn();
  const xml = textOfFile(bytes);
  const definitions = await readBpmn(xml);
  const steps = new Compiled(definitions).steps();
  return { steps, xml: completed(repaired(xml), definitions) };
}

/** BPMN processes. An instance is a run, so it survives a restart, pauses and shows like any other. */
export class Processes {
  readonly store: ProcessStore;
  readonly reports: Reports;
  readonly approvals: Approvals;
  readonly forecasts: Forecasts;
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.store = new ProcessStore(parts);
    this.approvals = new Approvals(parts);
    this.reports = new Reports({ ...parts, store: this.store });
    parts.runs.registerOrigin('process', undefined, (job, usual) => handleStep(job, usual, this.approvals.files));
    this.forecasts = new Forecasts(parts.runs);
    parts.access.cutoffs.listen(({ departure }) => {
      if (departure && !parts.access.has(departure.person, 'member'))
        this.store.passOnRoles(departure.person, departure.heir);
    });
    parts.tools.offer((sessionId) => {
      const session = parts.sessions.open.get(sessionId);
      const isOffered =
        session && parts.projects.isOfAssistant(session.entry.projectPath) && !parts.runs.store.ofSession(sessionId);
      return isOffered ? processTools(this, session) : [];
    }, 'member');
  }

  async read(id: string, version?: number, language: Language = 'en'): Promise<Process> {
    const stored = this.store.require(id, version);
    const people = { author: this.store.authorOf(id) ?? '', holders: this.store.holdersOf(id) };
    return { ...stored, ...people, check: (await this.compile(stored)).compiled.check(language) };
  }

  async check(xml: string, language: Language = 'en'): Promise<ProcessCheck> {
    return (await this.compile({ xml })).compiled.check(language);
  }

  /** With the saved processes that it calls, as they are now. */
  async compile(file: { xml: string; id?: string }) {
    return (await loadBpmn()).compileWithCalls(file, (key) => this.store.calledBy(key));
  }

  /** One that cannot run is saved too, so that it can be mended. Returns its id. */
  async save(
    { xml, name, fileName, ...place }: { xml: string; name?: string; fileName?: string; id?: string; base?: number },
    actor: Actor,
  ): Promise<string> {
    const { Compiled, readBpmn, repaired, completed, renamedRoles } = await loadBpmn();
    const definitions = await readBpmn(xml);
    const title =
      name ||
      new Compiled(definitions).name ||
      (place.id && this.store.require(place.id).name) ||
      fileName?.slice(0, 80) ||
      'Process';
    const drawn = completed(repaired(xml), definitions);
    const renamed = place.id ? renamedRoles(await readBpmn(this.store.require(place.id).xml), definitions) : [];
    return this.#parts.db.transaction(() => {
      const id = this.store.add({ ...place, name: title, xml: drawn }, actor);
      for (const [oldRole, newRole] of renamed) this.store.renameRole(id, oldRole, newRole);
      return id;
    });
  }

  async import(fileName: string, bytes: Uint8Array, actor: Actor): Promise<string> {
    return this.save(
      { xml: (await loadBpmn()).textOfFile(bytes), fileName: fileName.replace(/\.(bpmn|xml)$/i, '') },
      actor,
    );
  }

  async improve(id: string, whatIf: SavedWhatIf, actor: Actor) {
    const { xml, name, version } = this.store.require(id);
    return this.store.require(
      await this.save({ id, base: version, name, xml: (await loadBpmn()).changedBpmn(xml, whatIf) }, actor),
    );
  }

  setHolder({ id, role, person }: { id: string; role: string; person?: Actor }, actor: Actor): void {
    if (person && !this.#parts.access.has(person, 'member')) throw platformProblems.notATeammate();
    this.#parts.db.transaction(() => {
      this.store.setHolder(id, role, person, actor);
      this.approvals.followHolder(id, role);
    });
  }

  /** Throws unless the latest version can start with these values. */
  async requireStart({ id, values, language = 'en' }: Order) {
    const stored = this.store.require(id);
    const { compiled, called } = await this.compile(stored);
    const { unsupported, form } = compiled.check(language);
    if (unsupported.length > 0)
      throw problems.cannotRun({ elements: unsupported.map(({ label }) => label).join(', ') });
    return { ...stored, compiled, called, form, values: requireValues(form, values) };
  }

  async start(order: Order, actor: Actor): Promise<Run> {
    const [{ config, access, projects, runs }, { id, runId = randomUUID(), origin, language }] = [this.#parts, order];
    const { name, version, compiled, called, form, values: given } = await this.requireStart(order);
    const values = this.approvals.files.named(form, given, actor);

    // Like a conversation of the assistant's, it has a folder that holds only what it made.
    const projectPath = join(assistantFolder(config), `process-${runId}`);
    await mkdir(projectPath, { recursive: true });
    projects.save(projectPath, { trusted: true, removed: false }, actor);
    const writers = [{ id, version }, ...called].flatMap((each) => this.store.writersOf(each.id, each.version));
    if (!writers.every((writer) => writer === actor || access.isTrustedAuthor(writer))) projects.confine(projectPath);
    if (!runs.store.get(runId)) this.approvals.files.attach(form, values, runId);
    // A bare "Yes" or the name of a photo does not tell one request from another.
    const telling = form.filter((field) => field.name in values && field.type !== 'file' && field.type !== 'yes/no');
    const texts = telling.slice(0, 2).map((field) => valueText(values[field.name], language ?? 'en', field));
    const prompt = titleFrom([name, ...texts].join(' · '));
    const workflow = { name, description: '', tasks: compiled.steps() };
    return runs.start(
      { id: runId, projectPath, prompt, workflow, inPlace: true, origin, language, process: { id, version, values } },
      actor,
    );
  }
}
