import { z } from 'zod';
import type { Run } from '../../../contract/automation/runs.ts';
import { Workflow } from '../../../contract/automation/workflows.ts';
import type { Inbox } from '../../conversations/inbox/index.ts';
import type { Projects } from '../../conversations/projects/index.ts';
import type { Access } from '../../platform/access.ts';
import { UserError } from '../../platform/errors.ts';
import { languageOf } from '../../platform/http.ts';
import { OK, type Router } from '../../platform/router.ts';
import { streamEvents } from '../../platform/sse.ts';
import type { Actor } from '../../platform/tables.ts';
import { detailOf } from './detail.ts';
import { entryOf } from './library.ts';
import type { Runs } from './runs.ts';

export function runRoutes(
  route: Router,
  { runs, inbox, projects, access }: { runs: Runs; inbox: Inbox; projects: Projects; access: Access },
  onWorkflowDeleted: (name: string) => Promise<void>,
): void {
  const { store, library } = runs;
  const ok = (work: Promise<unknown>) => work.then(() => OK);
  const forPerson = <Shown extends Run>(actor: Actor, run: Shown): Shown => {
    const assignees = new Map(run.requestIds.map((id) => [id, inbox.find(id)?.assignee]));
    const isOwn = (id: string) =>
      assignees.get(id) ? assignees.get(id) === actor : access.worksIn(actor, run.projectPath);
    const others = [...new Set(assignees.values())].flatMap((person) => (person && person !== actor ? person : []));
    return { ...run, requestIds: run.requestIds.filter(isOwn), waitsFor: others.length > 0 ? others : undefined };
  };

  route('GET /api/workflows', async ({ projectPath }, { http }) => {
    const project = projectPath ? await projects.requirePath(projectPath) : undefined;
    return (await library.list(project?.trusted ? project.path : undefined)).map((filed) =>
      entryOf(filed, languageOf(http)),
    );
  });
  route('GET /api/workflows/schema', () => Response.json(z.toJSONSchema(Workflow, { io: 'input' })));
  route('POST /api/workflow/check', async ({ text }, { http }) => entryOf(await library.read(text), languageOf(http)));
  route('POST /api/workflow', async ({ text, replaces }, { actor, http }) => {
    const saved = await library.save(text, actor, replaces);
    return { ...entryOf(saved, languageOf(http)), trashId: saved.trashId };
  });
  route('DELETE /api/workflow', async ({ name }, { actor }) => {
    const trashId = await library.remove(name, actor);
    await onWorkflowDeleted(name);
    return { ...OK, trashId };
  });

  route('GET /api/runs', ({ active, ...query }, { actor }) =>
    runs.lists.seenBy(actor, { ...query, isActive: active }).map((run) => forPerson(actor, run)),
  );
  route('GET /api/run/requests', ({ limit }, { actor }) => runs.lists.requestsFor(actor, limit));
  route('POST /api/runs', async ({ text, ...order }, { actor, http }) => {
    const workflow = text === undefined ? order.workflow : await library.parse(text);
    return runs.start({ ...order, workflow, language: languageOf(http) }, actor);
  });
  route('GET /api/run', ({ id }, { actor }) => forPerson(actor, detailOf(store, id)));
  route('POST /api/run/pause', ({ id }) => ok(runs.pause(id)));
  route('POST /api/run/resume', ({ id, budget }) => ok(runs.resume(id, budget)));
  route('POST /api/run/cancel', ({ id }) => ok(runs.cancel(id)));
  route('POST /api/run/retry', ({ id, stepId }) => ok(runs.retry(id, stepId)));
  route('POST /api/run/merge', ({ id }, { actor, http }) => ok(runs.merge(id, actor, languageOf(http))));
  route('DELETE /api/run', async ({ id, force }, { actor }) => ({ ...OK, ...(await runs.remove(id, force, actor)) }));
  route('GET /api/run/changes', ({ id, visit }) => runs.results(id).changes(visit));
  route('GET /api/run/diff', ({ id, visit, file }) => runs.results(id).diff(file, visit));

  route('POST /api/run/plan', async ({ requestId, text }, { actor }) => {
    const request = inbox.findWaiting(requestId);
    if (request && (request.kind !== 'plan' || !request.runId))
      throw new UserError(400, "That request is not a run's plan.");
    if (request?.runId)
      await library.parse(
        text,
        store.setupOf(request.runId).steps.map(({ id }) => id),
      );
    inbox.answer(requestId, { allow: true, answers: { text } }, actor);
    return OK;
  });

  route('GET /api/run/events', ({ id }, { http }) => {
    store.require(id);
    let last = Number(http.req.header('last-event-id')) || 0;
    return streamEvents(http, {
      watch: (wake) => store.changed.listen((changed) => changed === id && wake()),
      read: () =>
        store.get(id) &&
        store.eventsAfter(id, last).map(({ id: seq, event }) => ({ id: String((last = seq)), data: event })),
    });
  });
}
