import { hash } from 'node:crypto';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { serve } from '@hono/node-server';
import { type Context, Hono } from 'hono';

interface Label {
  id: number;
  name: string;
}

interface Entry {
  number: number;
  title: string;
  body: string | null;
  state: string;
  labels: Label[];
  created_at: string;
  updated_at: string;
  html_url: string;
  pull_request?: object;
  head?: { ref: string; label: string; repo: { full_name: string } };
}

/** The part of GitHub's REST API that Madang uses, for one repository, in memory. */
export class MockGitHub {
  readonly entries: Entry[] = [];
  readonly comments: { number: number; body: string; user?: { login: string } }[] = [];
  readonly requests: { line: string; status: number; authorization?: string }[] = [];
  /** May answer in the API's place, or act after it. */
  intercept?: (line: string, proceed: () => Promise<void>) => Promise<Response | void> | Response | void;
  url = '';
  close = () => {};
  readonly #slug: string;
  readonly #labels: Label[] = [];

  constructor(slug: string) {
    this.#slug = slug;
  }

  add(
    title: string,
    { body = null, labels = [], ...fields }: Partial<Omit<Entry, 'labels'>> & { labels?: string[] } = {},
  ): Entry {
    const [number, now] = [this.entries.length + 1, new Date().toISOString()];
    const html_url = `${this.url}/${this.#slug}/${fields.head ? 'pull' : 'issues'}/${number}`;
    const entry = {
      number,
      title,
      body,
      state: 'open',
      created_at: now,
      updated_at: now,
      html_url,
      ...fields,
      labels: labels.map((name) => this.label(name)),
    };
    this.entries.push(entry);
    return entry;
  }

  label(name: string): Label {
    const known = this.#labels.find((label) => label.name.toLowerCase() === name.toLowerCase());
    const label = known ?? { id: this.#labels.length + 1, name };
    if (!known) this.#labels.push(label);
    return label;
  }

  async start(token: string): Promise<this> {
    const app = new Hono();
    app.get(`/${this.#slug}/*`, (http) => http.text('This stands in for a page on GitHub.'));
    app.use(async (http, next) => {
      const [line, authorization] = [
        `${http.req.method} ${http.req.url.slice(this.url.length)}`,
        http.req.header('authorization'),
      ];
      const refusal = authorization !== `token ${token}` && http.json({ message: 'Bad credentials' }, 401);
      const other = refusal || (await (this.intercept ? this.intercept(line, next) : next()));
      if (other instanceof Response) http.res = other;
      this.requests.push({ line, status: http.res.status, authorization });
    });
    app.get('/search/issues', (http) => {
      const words = Array.from((http.req.query('q') ?? '').matchAll(/ "([^"]*)"/g), ([, word = '']) =>
        word.toLowerCase(),
      );
      return http.json({
        items: this.entries.filter(({ title }) => words.every((word) => title.toLowerCase().includes(word))),
      });
    });
    app.route(`/repos/${this.#slug}`, this.#repository());
    const server = serve({ fetch: app.fetch, hostname: '127.0.0.1', port: 0, overrideGlobalObjects: false });
    await once(server, 'listening');
    this.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    this.close = () => void server.close();
    return this;
  }

  #repository(): Hono {
    const entryOf = (http: Context) => this.entries[Number(http.req.param('number')) - 1];
    return new Hono()
      .get('/', (http) => http.json({ default_branch: 'main' }))
      .get('/issues', (http) => {
        const { state = 'open', labels } = http.req.query();
        const isListed = (entry: Entry) =>
          (state === 'all' || entry.state === state) &&
          (!labels || entry.labels.some(({ name }) => name.toLowerCase() === labels.toLowerCase()));
        return page(http, this.entries.filter(isListed).toReversed());
      })
      .post('/issues', async (http) => {
        const { title, ...fields } = await http.req.json<{ title: string }>();
        return http.json(this.add(title, fields), 201);
      })
      .get('/issues/:number', (http) =>
        entryOf(http) ? http.json(entryOf(http)) : http.json({ message: 'Not Found' }, 404),
      )
      .get('/issues/:number/comments', (http) =>
        page(
          http,
          this.comments.flatMap((comment, index) =>
            comment.number === entryOf(http)?.number ? { id: index + 1, ...comment } : [],
          ),
        ),
      )
      .post('/issues/:number/comments', async (http) => {
        this.comments.push({ number: Number(http.req.param('number')), ...(await http.req.json<{ body: string }>()) });
        return http.json({}, 201);
      })
      .post('/issues/:number/labels', async (http) => {
        const { labels } = await http.req.json<{ labels: string[] }>();
        entryOf(http)?.labels.push(...labels.map((name) => this.label(name)));
        return http.json([]);
      })
      .delete('/issues/:number/labels/:name', (http) => {
        const labels = entryOf(http)?.labels ?? [];
        const removed = labels.splice(labels.indexOf(this.label(http.req.param('name'))) >>> 0, 1);
        return removed.length > 0 ? http.json(labels) : http.json({ message: 'Label does not exist' }, 404);
      })
      .get('/labels', (http) => page(http, this.#labels))
      .post('/labels', async (http) => http.json(this.label((await http.req.json<Label>()).name), 201))
      .get('/pulls', (http) =>
        page(
          http,
          this.entries.filter(({ head }) => head?.label === http.req.query('head')),
        ),
      )
      .post('/pulls', async (http) => {
        const { title, body, head: ref } = await http.req.json<Record<'title' | 'body' | 'head', string>>();
        const head = { ref, label: `${this.#slug.split('/')[0]}:${ref}`, repo: { full_name: this.#slug } };
        return http.json(this.add(title, { body, head, pull_request: {} }), 201);
      });
  }
}

function page(http: Context, all: unknown[]): Response {
  const [number, size] = [Number(http.req.query('page') ?? 1), Number(http.req.query('per_page') ?? 30)];
  const body = JSON.stringify(all.slice((number - 1) * size, number * size));
  const etag = `W/"${hash('sha1', body + all.length)}"`;
  if (http.req.header('if-none-match') === etag) return http.body(null, 304);
  if (all.length > number * size)
    http.header('link', `<${http.req.url.replace(/\bpage=\d+/, `page=${number + 1}`)}>; rel="next"`);
  return http.body(body, 200, { etag, 'content-type': 'application/json' });
}
