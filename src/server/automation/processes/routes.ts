import { LIMITS } from '../../../contract/platform/limits.ts';
import { downloadHeaders } from '../../platform/downloads.ts';
import { languageOf } from '../../platform/http.ts';
import { OK, type Router } from '../../platform/router.ts';
import { approvalRoutes } from './approvals/approval-routes.ts';
import type { Processes } from './processes.ts';

export function processRoutes(route: Router, processes: Processes, onDeleted: (id: string) => Promise<void>): void {
  const { store } = processes;
  route('GET /api/processes', () => store.list());
  route('GET /api/process', ({ id, version }, { http }) => processes.read(id, version, languageOf(http)));
  route('POST /api/process', async (draft, { actor, http }) =>
    processes.read(await processes.save(draft, actor), undefined, languageOf(http)),
  );
  route('POST /api/process/check', async (draft, { http }) =>
    (await processes.compile(draft)).compiled.check(languageOf(http)),
  );
  route(
    'POST /api/process/import',
    async ({ name }, { actor, http }) => {
      const id = await processes.import(name, new Uint8Array(await http.req.arrayBuffer()), actor);
      return processes.read(id, undefined, languageOf(http));
    },
    LIMITS.processBytes,
  );
  route('GET /api/process/export', ({ id, version }) => {
    const { name, xml } = store.require(id, version);
    return new Response(xml, { headers: downloadHeaders(`${name}.bpmn`, 'application/octet-stream') });
  });
  route('DELETE /api/process', async ({ id }) => {
    store.remove(id);
    await onDeleted(id);
    return OK;
  });
  route('POST /api/process/holder', (holder, { actor }) => {
    processes.setHolder(holder, actor);
    return OK;
  });
  route('POST /api/process/event', async ({ runId, ...event }, { actor }) => ({
    reached: runId
      ? processes.reports.send({ runId, ...event }, actor)
      : await processes.reports.broadcast(event, actor),
  }));
  route('POST /api/process/raise', (event, { actor }) => {
    processes.reports.raise(event, actor);
    return OK;
  });
  route('GET /api/process/forecast', ({ runId }) => ({ forecast: processes.forecasts.ofRun(runId) }));
  route('POST /api/process/start', (order, { actor, http }) =>
    processes.start({ ...order, language: languageOf(http) }, actor),
  );
  approvalRoutes(route, processes.approvals);
}
