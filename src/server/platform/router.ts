import type { Context, Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { API, type Route, type RouteArgs, type RouteReply } from '../../contract/api.ts';
import { LIMITS } from '../../contract/platform/limits.ts';
import type { RouteSpec } from '../../contract/platform/route-spec.ts';
import type { ProjectFilter } from './access.ts';
import type { Identity } from './auth.ts';
import { UserError, parseInput, tryJson } from './errors.ts';
import type { Guard } from './guard.ts';
import { problems } from './problems.ts';
import { tryDecode } from './text.ts';

export interface HttpEnv {
  Variables: { identity: Identity };
}

type Reply<R extends Route> = [RouteReply<R>] extends [never] ? Response : RouteReply<R>;
type Handler<R extends Route> = (
  args: RouteArgs<R>,
  request: Identity & { http: Context<HttpEnv>; sees: ProjectFilter },
) => Reply<R> | Promise<Reply<R>>;

/** Serves one route of the contract, to those whom its rule allows, with its input already validated. */
export type Router = <R extends Route>(route: R, handler: Handler<R>, maxBodyBytes?: number) => void;

const NOBODY: Identity = { actor: '' };

export const OK = { ok: true } as const;

/** A body that is too large to hold. A reader that gives up leaves the rest to be skipped, so the connection lives on. */
export const streamedBody = ({ req }: Context): AsyncIterable<Uint8Array> | Uint8Array =>
  req.raw.body?.values({ preventCancel: true }) ?? new Uint8Array();

export function createRouter(app: Hono<HttpEnv>, guard: Guard): Router {
  return (route, handler, maxSize = LIMITS.bodyBytes) => {
    const [method, path] = route.split(' ') as [string, string];
    const onError = () => {
      throw problems.tooLarge({ size: maxSize / 1024 / 1024 });
    };
    const isOpen = guard.isOpen(route);
    if (!isOpen) app.on(method, path, (http, next) => (guard.admit(route, http.var.identity.actor), next()));
    if (method === 'POST' || method === 'PATCH') app.on(method, path, bodyLimit({ maxSize, onError }));
    app.on(method, path, async (http) => {
      const args = (await readArgs(API[route], http)) as object | undefined;
      const identity = isOpen ? NOBODY : http.var.identity;
      if (!isOpen) await guard.check(route, args, identity.actor);
      const note = await guard.prepareNote(route, args, identity.actor);
      const reply = await handler(args as never, { ...identity, http, sees: guard.visibleTo(identity.actor) });
      note?.();
      return reply instanceof Response ? reply : http.json(reply as object);
    });
  };
}

async function readArgs({ query, body }: RouteSpec, http: Context): Promise<unknown> {
  const params = http.req.param();
  if (query) return parseInput(query, { ...http.req.query(), ...params });
  if (!body) return undefined;
  const text = tryDecode(new Uint8Array(await http.req.arrayBuffer()));
  if (text === undefined) throw new UserError(400, 'The request body is not UTF-8 text.');
  const json = tryJson(text);
  if (json === undefined) throw new UserError(400, 'The request body is not valid JSON.');
  return parseInput(body, Object.keys(params).length > 0 ? Object.assign({}, json, params) : json);
}
