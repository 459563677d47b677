import type { HttpBindings } from '@hono/node-server';
import type { Context } from 'hono';
import { settingInWords } from '../../../contract/admin/audit-words.ts';
import type { Formats } from '../../content/formats/index.ts';
import type { Announcer } from '../../platform/announcer.ts';
import type { Audit } from '../../platform/audit.ts';
import type { Auth } from '../../platform/auth.ts';
import type { Config } from '../../platform/config.ts';
import type { Database } from '../../platform/database.ts';
import { downloadHeaders } from '../../platform/downloads.ts';
import { deliveryTo, languageOf, replyWithLogin } from '../../platform/http.ts';
import { OK, type Router } from '../../platform/router.ts';
import type { Actor } from '../../platform/tables.ts';
import type { Vault } from '../../platform/vault.ts';
import { outsideAddresses } from '../devices/index.ts';
import type { AccountChecks } from './account-checks.ts';
import type { Logins } from './logins.ts';
import type { People } from './people.ts';
import { storedProvider } from './provider-client.ts';
import { type SharingParts, share, sharesOf } from './shares.ts';
import { sql } from './tables.ts';

interface Parts {
  config: Config;
  db: Database;
  vault: Vault;
  auth: Auth;
  audit: Audit;
  announcer: Announcer;
  formats: Formats;
  people: People;
  checks: AccountChecks;
}

const socketOf = (http: Context) => (http.env as HttpBindings).incoming.socket;
const addressOf = (http: Context) => socketOf(http).remoteAddress ?? '';
const sourceOf = (http: Context) => ({ peer: addressOf(http), forwardedFor: http.req.header('x-forwarded-for') });

export function peopleRoutes(route: Router, parts: SharingParts & Parts): void {
  const { config, db, auth, audit, announcer, formats, people } = parts;
  let loading: Promise<Logins> | undefined;
  const logins = () => (loading ??= import('./logins.ts').then(({ Logins }) => new Logins(parts)));

  function admit(actor: Actor, http: Context) {
    const login = auth.logInAs(actor, deliveryTo(config, http));
    audit.add(actor, { action: 'loggedIn', subject: addressOf(http) });
    return replyWithLogin(http, login);
  }
  route('POST /api/login/member', async (given, { http }) =>
    admit(await (await logins()).byPassword(given, sourceOf(http)), http),
  );
  route('POST /api/login/provider', async (given, { http }) =>
    (await logins()).beginWithProvider(given, sourceOf(http)),
  );
  route('POST /api/login/return', async (given, { http }) =>
    admit(await (await logins()).byProvider(given, sourceOf(http)), http),
  );

  route('GET /api/login-provider', () => storedProvider(db) ?? null);
  route('POST /api/login-provider', async (provider, { actor }) => {
    await (await logins()).setProvider(provider, actor);
    announcer.outdated('GET /api/login-provider');
    return OK;
  });
  route('DELETE /api/login-provider', () => {
    db.run(sql.deleteFrom('loginProviders'));
    announcer.outdated('GET /api/login-provider');
    return OK;
  });

  route('GET /api/people', (_, { actor }) => people.list(actor));
  route('POST /api/person', (person, { actor, http }) => ({
    ...people.invite(person, actor),
    addresses: outsideAddresses(config, socketOf(http).localPort ?? config.port),
  }));
  route('PATCH /api/person', ({ id, role }, { actor }) => people.setRole(id, role, actor).then(() => OK));
  route('DELETE /api/person', ({ id }, { actor }) => people.remove(id, actor).then(() => OK));
  route('POST /api/me', async ({ name, password, oldPassword }, { http, actor, browserId }) => {
    if (password !== undefined) {
      await (await logins()).changePassword(actor, oldPassword, password, sourceOf(http));
      auth.revokeAllOf(actor, browserId);
    }
    if (name) people.rename(actor, name);
    return OK;
  });

  route('GET /api/shares', (shared) => sharesOf(parts, shared));
  route('POST /api/share', (given, { actor }) => share(parts, given, actor).then(() => OK));

  route('GET /api/audit', (query) => audit.list(query));
  route('GET /api/audit/export', async (_, { actor, http }) => {
    const known = new Map(people.list(actor).map((person) => [person.id, person]));
    const rows = audit.list({}).map((entry) => {
      const { time, person, action } = entry;
      const { subject, detail } = action === 'changed' ? settingInWords(entry, languageOf(http)) : entry;
      const { name = '', email = '' } = known.get(person) ?? {};
      return [new Date(time).toJSON(), name, email, action, subject, detail];
    });
    const name = 'audit.csv';
    const bytes = await formats.run('fileOfTable', { name }, [
      ['time', 'name', 'email', 'action', 'subject', 'detail'],
      ...rows,
    ]);
    return new Response(bytes as Uint8Array<ArrayBuffer>, { headers: downloadHeaders(name, 'text/csv') });
  });
}
