import { once } from 'node:events';
import { WebSocket } from 'ws';
import { ChatClient } from '../../demo/client.ts';

export const PASSWORD = 'a long enough password';

export const withoutLogin = (world, route, input) => world.request(route, input, { authorization: '' });
export const cookieOf = (response) => response.headers.get('set-cookie').split(';')[0];

/** Someone with a browser's cookie, who is asked like a world. */
export class Teammate {
  constructor(world, fields) {
    Object.assign(this, { world }, fields);
  }

  /** Invited as NAME@example.com, and logged in. */
  static async join(world, name, role = 'member') {
    const email = `${name.toLowerCase().replaceAll(' ', '.')}@example.com`;
    const { person, code } = await world.api('POST /api/person', { name, email, role });
    const response = await withoutLogin(world, 'POST /api/login/member', { invitation: code, password: PASSWORD });
    return new Teammate(world, { id: person.id, name, email, role, cookie: cookieOf(response) });
  }

  request(route, input) {
    return this.world.request(route, input, { authorization: '', cookie: this.cookie });
  }

  api(route, input) {
    return this.world.api.call(this, route, input);
  }

  /** For the routes whose body is a file. */
  async send(route, query, content) {
    return this.api(`${route}?${new URLSearchParams(query)}`, Buffer.from(content));
  }

  async connect(path = '/ws/chat') {
    const client = new ChatClient(new WebSocket(this.world.server.url + path, { headers: { cookie: this.cookie } }));
    this.world.onClose(() => client.close());
    await once(client.socket, 'open');
    return client;
  }
}

export function socketStatus({ server }, headers, path = '/ws/chat') {
  const socket = new WebSocket(server.url + path, { headers });
  return new Promise((resolve) => {
    socket.on('open', () => resolve(101)).on('unexpected-response', (_, { statusCode }) => resolve(statusCode));
  }).finally(() => socket.on('error', () => {}).terminate());
}

export const auditOf = async (world) => (await world.api('GET /api/audit')).toReversed();
