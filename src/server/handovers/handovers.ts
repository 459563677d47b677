import { randomUUID } from 'node:crypto';
import { copyFile, mkdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { z } from 'zod';
import { type Language, type Phrase, say } from '../../contract/languages.ts';
import { HandOver } from '../../contract/people.ts';
import { HAND_OVER } from '../../contract/roles.ts';
import { titleFrom } from '../../contract/titles.ts';
import { Step } from '../../contract/workflows.ts';
import type { Catalog } from '../history/index.ts';
import type { Access } from '../platform/access.ts';
import type { Audit } from '../platform/audit.ts';
import { type Config, assistantFolder } from '../platform/config.ts';
import { UserError } from '../platform/errors.ts';
import { problems } from '../platform/problems.ts';
import type { Actor } from '../platform/tables.ts';
import type { Projects } from '../projects/index.ts';
import type { Done, Job, Runs } from '../runs/index.ts';
import type { LiveSession, Sessions } from '../sessions/index.ts';
import { type Tool, type Tools, tool } from '../tools/index.ts';
import type { Uploads } from '../uploads/index.ts';

const NAME: Phrase = { en: 'Hand-over', ko: '업무 전달', ja: '引き継ぎ', zh: '工作转交' };
const INPUT = z.object({ to: z.string().describe("The teammate's name"), text: HandOver.shape.text });

interface Parts {
  config: Config;
  access: Access;
  audit: Audit;
  catalog: Catalog;
  projects: Projects;
  sessions: Sessions;
  uploads: Uploads;
  tools: Tools;
  runs: Runs;
}

async function attend(job: Job): Promise<Done> {
  const { step, task, run, setup, parts } = job;
  const { to = setup.actor, sessionId } = step.handOver ?? {};
  const { message = '' } = await job.askLeave(task.key, {
    kind: 'question',
    view: { kind: 'question', questions: [{ question: step.promptTemplate, options: [{ label: 'OK' }] }] },
    input: { from: run.startedBy, sessionId },
    assignee: parts.access.has(to, 'member') ? to : setup.actor,
  });
  return { output: message };
}

/** Work that one person gives to another. It is a run, so it waits, notifies and is measured like any other. */
export class HandOvers {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
    parts.runs.drive(HAND_OVER, undefined, attend);
    parts.tools.offer((sessionId, employer) => {
      const isOffered = employer && this.teammatesOf(employer.actor).length > 0;
      return isOffered ? [this.#tool(() => parts.sessions.get(sessionId, employer.actor))] : [];
    }, 'member');
  }

  teammatesOf(actor: Actor): { id: Actor; name: string }[] {
    const { access } = this.#parts;
    return [...access.people].flatMap(([id, { name }]) =>
      name && id !== actor && access.has(id, 'member') ? { id, name } : [],
    );
  }

  /** Returns the id of its run. */
  async give(handOver: HandOver, actor: Actor, language: Language = 'en'): Promise<string> {
    const { config, access, catalog, projects, uploads, runs } = this.#parts;
    const { to, text, sessionId, attachments, runId: id = randomUUID() } = handOver;
    if (!access.has(to, 'member')) throw problems.notATeammate();
    if (runs.store.get(id)) return id;

    const source = sessionId && (await catalog.require(sessionId)).projectPath;
    if (source && access.ownerOf(source) === actor && !access.rightIn(to, source))
      access.share(`project:${source}`, to, 'view', actor);
    const projectPath = join(assistantFolder(config), `${HAND_OVER}-${id}`);
    await mkdir(projectPath, { recursive: true });
    projects.save(projectPath, { trusted: false, removed: false }, actor);
    if (access.ownerOf(projectPath) !== actor) throw problems.unseen();
    const names = attachments
      .map((uploadId) => uploads.file(uploadId).path)
      .map((path) => [path, basename(path)] as const);
    for (const [index, [path, name]] of names.entries()) {
      const isTaken = names.slice(0, index).some(([, other]) => other.toLowerCase() === name.toLowerCase());
      await copyFile(path, join(projectPath, isTaken ? `${index + 1}-${name}` : name));
    }

    const [name, prompt] = [say(NAME, language), titleFrom(text)];
    const step = {
      ...Step.parse({ id: 'task', type: 'approval', title: name, promptTemplate: text }),
      handOver: { to, sessionId },
    };
    const workflow = { name, description: '', tasks: [step] };
    await runs.start({ id, projectPath, prompt, workflow, inPlace: true, origin: HAND_OVER, language }, actor);
    this.#note(actor, to, prompt, id);
    return id;
  }

  passOn(requestId: string, to: Actor, actor: Actor): void {
    const { toolName, runId = '' } = this.#parts.runs.assign(requestId, to);
    this.#note(actor, to, `${this.#parts.runs.store.require(runId).prompt} · ${toolName}`, runId);
  }

  #note(actor: Actor, to: Actor, subject: string, runId: string): void {
    const { audit, access } = this.#parts;
    audit.add(actor, { action: 'assigned', subject, detail: access.people.get(to)?.name, runId });
  }

  #tool(sessionOf: () => Promise<LiveSession>): Tool {
    return tool({
      name: 'hand_over',
      description:
        "Hand work to a human teammate of the user's, once the user has confirmed it. They can then read this conversation and its files.",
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
        await session.permits.confirm({ name: 'hand_over', input: {}, view }, signal);
        return {
          runId: await this.give({ to: found.id, text, sessionId: session.entry.id, attachments: [] }, session.actor),
        };
      },
    });
  }
}
