import { LIMITS } from '../../../contract/platform/limits.ts';
import { languageOf } from '../../platform/http.ts';
import { OK, type Router, streamedBody } from '../../platform/router.ts';
import type { Mining } from './mining.ts';

export function miningRoutes(route: Router, mining: Mining): void {
  const { logs } = mining;
  route('GET /api/mining/sources', (_, { actor }) => mining.sources(actor));
  route('GET /api/mining', (scope, { actor }) => mining.mine(scope, actor));
  route('GET /api/mining/export', ({ format, ...scope }, { actor }) => mining.export(scope, format, actor));
  route('GET /api/mining/choices', (scope, { actor }) => mining.ask(scope, actor, 'choices'));
  route('GET /api/mining/cases', (query, { actor }) => mining.ask(query, actor, 'cases', query));
  route('GET /api/mining/case', async ({ key, offset, ...scope }, { actor }) => ({
    ...(await mining.ask(scope, actor, 'case', key, offset)),
    runId: mining.runOfCase(scope.source, key, actor),
  }));
  route('GET /api/mining/variants', ({ offset, ...scope }, { actor }) => mining.ask(scope, actor, 'variants', offset));
  route('GET /api/mining/values', ({ name, q, offset, ...scope }, { actor }) =>
    mining.ask(scope, actor, 'values', name, q, offset),
  );
  route('GET /api/mining/resources', ({ q, offset, ...scope }, { actor }) =>
    mining.ask(scope, actor, 'resources', q, offset),
  );
  route('GET /api/mining/handovers', ({ offset, ...scope }, { actor }) =>
    mining.ask(scope, actor, 'handovers', offset),
  );
  route('GET /api/mining/replay', (scope, { actor }) => mining.ask(scope, actor, 'replay'));
  route('GET /api/mining/conformance', async ({ model, matches, unrecorded, ...scope }, { actor }) => {
    const { name, xml, steps } = await mining.models.read(model, actor);
    return { ...(await mining.ask(scope, actor, 'conformance', { steps, matches, unrecorded })), modelName: name, xml };
  });
  route('GET /api/mining/paths', (scope, { actor }) => mining.ask(scope, actor, 'paths'));
  route('GET /api/mining/loads', (scope, { actor }) => mining.ask(scope, actor, 'loads'));
  route(
    'POST /api/mining/log',
    ({ name }, { actor, http }) => logs.add(name, streamedBody(http), actor),
    LIMITS.logBytes,
  );
  route('GET /api/mining/columns', ({ id }, { http }) =>
    mining.workshop.run('columns', logs.require(id), languageOf(http)),
  );
  route('POST /api/mining/preview', ({ id, ...options }, { http }) =>
    mining.workshop.run('columns', { ...logs.require(id), options }, languageOf(http)),
  );
  route('POST /api/mining/columns', ({ id, ...options }) => {
    logs.choose(id, options);
    return OK;
  });
  route('POST /api/mining/endings', ({ id, endings }) => mining.keepEndings(id, endings).then(() => OK));
  route('DELETE /api/mining/log', ({ id }) => logs.remove(id).then(() => OK));
  route('POST /api/mining/flow', ({ source, key, name }, { actor }) =>
    mining.decide(source, key, name, actor).then(() => OK),
  );
  route('POST /api/mining/apply', async ({ source, ...whatIf }, { actor }) => ({
    name: await mining.apply(source, whatIf, actor),
  }));
}
