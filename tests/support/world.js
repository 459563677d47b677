import { execFileSync } from 'node:child_process';
import { globSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { ChatClient } from '../../demo/client.ts';
import { builtinEnvironment, setUpOtherAgents, trustInTerminals } from '../../demo/other-agents.ts';
import { sandboxEnvironment, scratchHome, startMadang } from '../../demo/sandbox.ts';
import { dueStep } from '../../demo/script.ts';
import { startScriptedModel } from '../../demo/scripted-model.ts';
import { systemBrowser } from '../../scripts/browser.ts';

const PLAY = /\[play:([\w-]+)\]/g;

/** A scratch home with a project, the scripted model and, once started, the real server. */
export class World {
  home = scratchHome();
  project = this.folder('work/app');
  #scripts = new Map();
  #cleanUps = [];
  #command;

  static async create() {
    const world = new World();
    world.model = await startScriptedModel((heard) => world.#reply(heard));
    world.env = sandboxEnvironment(world.home, world.model.url);
    world.env.CHROMIUM_PATH = systemBrowser() ?? (await import('playwright-core')).chromium.executablePath();
    if (process.env.TEST_GIT_PATH) world.env.PATH = dirname(process.env.TEST_GIT_PATH) + delimiter + world.env.PATH;
    if (process.env.TEST_TEMPORAL_ADDRESS) world.env.MADANG_TEMPORAL_ADDRESS = process.env.TEST_TEMPORAL_ADDRESS;
    return world;
  }

  /** Makes Codex and Gemini CLI available, on the scripted model. Call it before `start`. */
  withOtherAgents() {
    Object.assign(this.env, setUpOtherAgents(this.home, this.model.url));
    return this;
  }

  /** The same for the built-in agent. */
  withBuiltin() {
    Object.assign(this.env, builtinEnvironment(this.model.url));
    return this;
  }

  /** Answers beforehand what each CLI's own interface asks on its first run. */
  trustInTerminals() {
    trustInTerminals(this.home, [this.project], this.env.ANTHROPIC_API_KEY);
  }

  /** Another machine, which is closed with this one. */
  async another() {
    const other = await World.create();
    this.onClose(() => other.close());
    return other.start();
  }

  /** Returns the tag that, in a prompt, plays these steps: one for each request to the model. */
  script(...steps) {
    const name = `s${this.#scripts.size}`;
    this.#scripts.set(name, steps);
    return `[play:${name}]`;
  }

  #reply(heard) {
    const at = heard.findLastIndex(({ text }) => text?.match(PLAY));
    if (at < 0) return { text: 'Default reply.' };
    const steps = this.#scripts.get([...heard[at].text.matchAll(PLAY)].at(-1)[1]);
    return dueStep(steps, heard, at);
  }

  /** All that the model was sent in its last request. */
  get lastHeard() {
    const { messages, input, contents } = this.model.requests.at(-1);
    return JSON.stringify(messages ?? input ?? contents);
  }

  folder(path) {
    mkdirSync(join(this.home, path), { recursive: true });
    return join(this.home, path);
  }

  write(path, content) {
    const file = join(this.home, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
    return file;
  }

  async start(env = {}, { port, command = this.#command } = {}) {
    Object.assign(this.env, env);
    this.#command = command;
    this.server = await startMadang(this.env, { port, command });
    return this;
  }

  async restart(signal) {
    await this.server.stop(signal);
    await this.start({}, { port: Number(new URL(this.server.url).port) });
  }

  /** `route` is like "GET /api/ws/projects"; `input` goes in the query or the body. */
  async request(route, input, headers = {}) {
    const [method, path] = route.split(' ');
    const inBody = method === 'POST' || method === 'PATCH';
    return fetch(`${this.server.url}${path}${inBody || !input ? '' : `?${new URLSearchParams(input)}`}`, {
      method,
      headers: { authorization: `Bearer ${this.server.token}`, ...headers },
      body: inBody ? (input instanceof Uint8Array ? input : JSON.stringify(input)) : undefined,
    });
  }

  async api(route, input) {
    const response = await this.request(route, input);
    const body = await response.json();
    if (!response.ok) throw new Error(`${response.status} ${body.error}`);
    return body;
  }

  async connect(path) {
    const client = await ChatClient.connect(this.server, path);
    this.onClose(() => client.close());
    return client;
  }

  /** Registers the project, which trusts it, with these files in it. */
  async addProject(files = {}) {
    for (const [path, content] of Object.entries(files)) this.write(join('work/app', path), content);
    return (await this.api('POST /api/ws/project', { path: this.project })).project;
  }

  /** The same, as a repository whose first commit holds the files, if there are any. */
  async addRepository(files = {}) {
    this.write('.gitconfig', '[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n');
    const project = await this.addProject(files);
    this.git('init');
    if (Object.keys(files).length > 0) this.commitAll('First');
    return project;
  }

  git(...args) {
    return execFileSync('git', args, { cwd: this.project, env: this.env, encoding: 'utf8', stdio: 'pipe' });
  }

  commitAll(message) {
    this.git('add', '--all');
    this.git('commit', '--message', message);
  }

  /** The absolute path of a file in the project. */
  at(file) {
    return join(this.project, file);
  }

  read(file) {
    return readFileSync(this.at(file), 'utf8');
  }

  edit(file, content) {
    return this.write(join('work/app', file), content);
  }

  /** Starts a conversation in the project. */
  async chat(prompt, fields = {}) {
    const client = await this.connect();
    client.send({ type: 'chat', sessionId: null, projectPath: this.project, prompt, ...fields });
    const { sessionId } = await client.next('session_id');
    return { client, sessionId };
  }

  /** Whether the agent has written this message down, which it does a moment after saying it. */
  async isOnDisk(sessionId, messageId) {
    return (await this.request('GET /api/ws/session', { sessionId, around: messageId })).ok;
  }

  /** The file that Claude Code keeps of a conversation, or nothing. */
  transcriptOf(sessionId) {
    const [file] = globSync(join(this.home, '.claude/projects/*', `${sessionId}.jsonl`));
    return file ? readFileSync(file, 'utf8') : '';
  }

  /** The processes that the server started, and theirs. Linux only. */
  children() {
    return readdirSync('/proc').flatMap((pid) => {
      try {
        const env = readFileSync(`/proc/${pid}/environ`, 'latin1');
        // A sandboxed command has a home of its own, among the temporary files of this one.
        if (!env.includes(`HOME=${this.home}`) || !env.includes('MADANG_CHILD=')) return [];
        return [
          { pid: Number(pid), command: readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ').trim() },
        ];
      } catch {
        return [];
      }
    });
  }

  /** The agent processes that serve conversations. */
  agents() {
    return this.children().filter(({ command }) => command.includes('--replay-user-messages'));
  }

  onClose(cleanUp) {
    this.#cleanUps.push(cleanUp);
  }

  async close() {
    for (const cleanUp of this.#cleanUps) await cleanUp();
    await this.server?.stop();
    this.model.close();
    rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }
}

export const never = new Promise(() => {});
export { bash, planSteps, use, write } from '../../demo/script.ts';

export function textOf(frames) {
  return frames.flatMap((frame) => (frame.type === 'text' ? [frame.text] : [])).join('');
}
