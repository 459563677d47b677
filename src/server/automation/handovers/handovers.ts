import { randomUUID } from 'node:crypto';
import { copyFile, mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { HandOver } from '../../../contract/automation/handovers.ts';
import { Step } from '../../../contract/automation/workflows.ts';
import { type Language, type Phrase, say } from '../../../contract/platform/languages.ts';
import { HAND_OVER } from '../../../contract/platform/roles.ts';
import { titleFrom } from '../../../contract/platform/titles.ts';
import type { Catalog } from '../../conversations/history/index.ts';
import type { Inbox } from '../../conversations/inbox/index.ts';
import type { Projects } from '../../conversations/projects/index.ts';
import type { LiveSession, Sessions } from '../../conversations/sessions/index.ts';
import { type Tool, type Tools, tool } from '../../conversations/tools/index.ts';
import type { Uploads } from '../../conversations/uploads/index.ts';
import type { Access } from '../../platform/access.ts';
import type { Audit } from '../../platform/audit.ts';
import { type Config, assistantFolder } from '../../platform/config.ts';
import { UserError } from '../../platform/errors.ts';
import { problems as platformProblems } from '../../platform/problems.ts';
import type { Actor } from '../../platform/tables.ts';
import type { Done, Job, Runs } from '../runs/index.ts';
import { problems } from './problems.ts';

const NAME: Phrase = { en: 'Hand-over', ko: '업무 전달', ja: '引き継ぎ', zh: '工作转交' };
const NAME_CHARS = 80;
const INPUT = z.object({ to: z.string().describe("The teammate's name"), text: HandOver.shape.text });

interface Parts {
  config: Config;
  access: Access;
  audit: Audit;
  catalog: Catalog;
  inbox: Inbox;
  projects: Projects;
  sessions: Sessions;
  uploads: Uploads;
  tools: Tools;
  runs: Runs;
}

async function handleStep(job: Job): Promise<Done> {
  const { step, task, run, setup, parts } = job;
  const { to = setup.actor, sessionId, lends } = step.handOver ?? {};
  const { allow, message = '' } = await job.ask(task.key, {
    kind: 'question',
    view: { kind: 'question', questions: [{ question: step.promptTemplate, options: [{ label: 'OK' }] }] },
    input: { from: run.startedBy, sessionId, lends },
    assignee: parts.access.has(to, 'member') ? to : setup.actor,
  });
  if (allow) return { output: message };
  throw problems.declined({ name: parts.access.people.get(job.visit.person ?? '')?.name ?? '', reason: message });
}

/** Work that one person gives to another. It is a run, so it waits, notifies and is measured like any other. */
export class HandOvers {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
    parts.runs.registerOrigin(HAND_OVER, undefined, handleStep);
    parts.runs.store.changed.listen((id) => this.#lend(id));
    parts.tools.offer((sessionId, employer) => {
      const isOffered = employer && this.teammatesOf(employer.actor).length > 0;
      return isOffered ? [this.#tool(() => parts.sessions.get(sessionId, employer.actor))] : [];
    }, 'member');
  }

  /** Includes viewers, so that handing work to one is refused with a reason. */
  teammatesOf(actor: Actor): { id: Actor; name: string }[] {
    const { access } = this.#parts;
    return [...access.people].flatMap(([id, { name }]) => (name && id !== actor ? { id, name } : []));
  }

  /** Returns the id of its run. */
  async give(handOver: HandOver, actor: Actor, language: Language = 'en'): Promise<string> {
    const { config, access, catalog, projects, uploads, runs } = this.#parts;
    const { to, text, sessionId, attachments, runId: id = randomUUID() } = handOver;
    if (!access.has(to, 'member')) throw platformProblems.notATeammate();
    if (runs.store.get(id)) return id;

    const source = sessionId && (await catalog.require(sessionId)).projectPath;
    const lends = source && access.ownerOf(source) === actor ? source : undefined;
    const projectPath = join(assistantFolder(config), `${HAND_OVER}-${id}`);
    await mkdir(projectPath, { recursive: true });
    projects.save(projectPath, { trusted: false, removed: false }, actor);
    if (access.ownerOf(projectPath) !== actor) throw platformProblems.unseen();
    const taken = new Set<string>();
    for (const [index, file] of attachments.map((uploadId) => uploads.file(uploadId)).entries()) {
      const name = file.name
        .slice(-NAME_CHARS)
        .toWellFormed()
        .replace(/[/\\]|^\./g, '_');
      await copyFile(file.path, join(projectPath, taken.has(name.toLowerCase()) ? `${index + 1}-${name}` : name));
      taken.add(name.toLowerCase());
    }

    const [name, prompt] = [say(NAME, language), titleFrom(text)];
    const step = {
      ...Step.parse({ id: 'task', type: 'approval', title: name, promptTemplate: text }),
      handOver: { to, sessionId, lends },
    };
    const workflow = { name, description: '', tasks: [step] };
    await runs.start({ id, projectPath, prompt, workflow, inPlace: true, origin: HAND_OVER, language }, actor);
    this.#note(actor, to, prompt, id);
    return id;
  }

  passOn(requestId: string, to: Actor, actor: Actor): void {
    const { toolName, runId = '' } = this.#parts.runs.passOn(requestId, to);
    this.#note(actor, to, `${this.#parts.runs.store.require(runId).prompt} · ${toolName}`, runId);
  }

  /** A conversation can be read by those for whom a hand-over of it waits, and only for so long. */
  #lend(runId: string): void {
    const { access, inbox, projects, runs } = this.#parts;
    if (!access.hasTeam || runs.store.get(runId)?.origin !== HAND_OVER) return;
    const { steps, actor } = runs.store.setupOf(runId);
    const path = steps[0]?.handOver?.lends;
    if (!path) return;
    const thing = `lent:${path}`;
    const open = runs.store.list({ origin: HAND_OVER, status: 'running' });
    const readers = new Set(
      open
        .flatMap(({ id }) => inbox.waiting({ runId: id }))
        .flatMap(({ input, assignee }) => (assignee && input.lends === path ? assignee : [])),
    );
    const changed = readers.symmetricDifference(new Set(access.sharesOf(thing).keys()));
    for (const person of changed) access.share(thing, person, readers.has(person) ? 'view' : undefined, actor);
    if (changed.size > 0) projects.changed.emit();
  }

  #note(actor: Actor, to: Actor, subject: string, runId: string): void {
    const { audit, access } = this.#parts;
    audit.add(actor, { action: 'assigned', subject, detail: access.people.get(to)?.name, runId });
  }

  #tool(sessionOf: () => Promise<LiveSession>): Tool {
    return tool({
      name: 'hand_over',
      description:
        "Hand work to a human teammate of the user's, once the user has confirmed it. Until they are done, they can read this conversation and its files.",
      input: INPUT,
      unasked: true,
      isExtra: true,
      run: async ({ to, text }, signal) => {
        const session = await sessionOf();
        const all = this.teammatesOf(session.actor);
        const [wanted, folded] = [to.normalize().toLowerCase(), ({ name }: { name: string }) => name.toLowerCase()];
        const exact = all.filter((each) => folded(each) === wanted);
        const [found, other] = exact.length > 0 ? exact : all.filter((each) => folded(each).includes(wanted));
        if (!found || other)
          throw new UserError(400, `Name exactly one of: ${all.map(({ name }) => name).join(', ')}.`);
        const view = { kind: 'plan', plan: `### → ${found.name}\n\n${text}` } as const;
        await session.permissions.confirm({ name: 'hand_over', input: {}, view }, signal);
        return {
          runId: await this.give({ to: found.id, text, sessionId: session.entry.id, attachments: [] }, session.actor),
        };
      },
    });
  }
}
