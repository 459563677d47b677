import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { RunDetail } from '../contract/automation/runs.ts';
import { UNTESTED } from '../contract/automation/workflows.ts';
import type { InboxRequest } from '../contract/conversations/inbox.ts';
import { subjectOf } from '../contract/conversations/status.ts';
import { type App, startApp } from '../server/app.ts';
import { type Config, expandHome } from '../server/platform/config.ts';
import { UserError } from '../server/platform/errors.ts';
import { decodeText } from '../server/platform/text.ts';
import { RunningServer } from './running-server.ts';
import { plain } from './terminal-text.ts';

const POLL_MS = 200;

type Flags = { json: boolean } & Partial<Record<'project' | 'prompt' | 'budget' | 'check', string>>;

/** Runs a workflow to its end on the server that is running or, for this once, on one of its own. */
export async function run(config: Config, [file, ...rest]: string[], flags: Flags): Promise<void> {
  if (!file || rest.length > 0)
    throw new UserError(400, 'Say what to run: madang run FILE --project DIR --prompt TEXT');
  const isFile = existsSync(file) || /[/\\]|\.(ya?ml|json)$/i.test(file);
  if (isFile && !existsSync(file)) throw new UserError(404, `${file} does not exist.`);
  const workflow = isFile ? { text: decodeText(readFileSync(file), file) } : { workflow: file };
  const path = resolve(expandHome(flags.project ?? '.', config.userHome));
  if (!existsSync(path)) throw new UserError(404, `${path} does not exist.`);

  let guest: App | undefined;
  const server = await startApp({ ...config, port: 0, host: '127.0.0.1' }, { isGuest: true }).then(
    (app) => new RunningServer((guest = app)),
    (error: unknown) => RunningServer.holding(config, error),
  );
  try {
    const { project } = await server.api('POST /api/ws/project', { path });
    const budget = flags.budget === undefined ? undefined : Number(flags.budget);
    const { id } = await server.api('POST /api/runs', {
      ...workflow,
      projectPath: project.path,
      prompt: flags.prompt,
      check: flags.check,
      budget,
    });
    console.error(`Run ${id}: ${server.url}/runs/${id}`);
    const leave = () => {
      console.error(guest ? 'Interrupted. The run goes on when Madang next starts.' : 'The run goes on in the server.');
      void Promise.resolve(guest?.close()).finally(() => process.exit(130));
    };
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP', 'disconnect']) process.once(signal, leave);

    const ended = await follow(server, id);
    const { status, outcome, branch, error, tokens, costUsd } = ended;
    if (flags.json) console.log(JSON.stringify({ id, status, outcome, branch, error, tokens, costUsd }));
    else console.log(endingOf(ended));
    if (status !== 'complete') process.exitCode = 1;
  } finally {
    await guest?.close();
  }
}

function endingOf({ status, outcome, branch, error, visits }: RunDetail): string {
  if (status !== 'complete') return `The run is ${status}. ${plain(error ?? '')}`;
  if (outcome === 'stopped')
    return `Stopped by a verdict.${branch ? ` What was done until then is on ${branch}.` : ''}`;
  if (outcome === 'unchanged') return 'Nothing was changed, so there is no branch.';
  const latest = new Map(visits.map(({ stepId, verdict }) => [stepId, verdict]));
  const isUntested = [...latest.values()].includes(UNTESTED);
  return `Complete${isUntested ? ', but a check ran no test' : ''}. The result is the branch ${branch}.`;
}

async function follow(server: RunningServer, id: string): Promise<RunDetail> {
  const [told, asked] = [new Map<string, string>(), new Set<string>()];
  for (; ; await sleep(POLL_MS)) {
    const detail = await server.api('GET /api/run', { id });
    for (const { key, stepId, status, agent, verdict, error } of detail.visits) {
      const line = plain(
        [stepId, agent && `(${agent})`, status, status === 'complete' && verdict, error].filter(Boolean).join(' '),
      );
      if (told.get(key) !== line) console.error(`  ${line}`);
      told.set(key, line);
    }
    if (detail.status !== 'running') return detail;

    const sessions = new Set(detail.visits.map(({ sessionId }) => sessionId));
    const waiting = [...detail.requests, ...(await server.api('GET /api/inbox', { runs: 'false' }))];
    const request = waiting.find(
      (one) => (one.runId === id || sessions.has(one.sessionId)) && !asked.has(one.requestId),
    );
    if (request && asked.add(request.requestId)) await ask(server, request);
  }
}

/** Without a terminal it waits for an answer from the page. */
async function ask(server: RunningServer, { requestId, toolName, view }: InboxRequest): Promise<void> {
  const [question] = view.kind === 'question' ? view.questions : [];
  const subject = view.kind === 'plan' ? view.plan : subjectOf(view, '');
  console.error(`\n${plain(toolName)} needs you:\n${subject.split('\n').map(plain).join('\n')}`);
  if (!process.stdin.isTTY) return console.error(`Answer at ${server.url}\n`);

  using terminal = createInterface({ input: process.stdin, output: process.stderr });
  terminal.on('SIGINT', () => process.emit('SIGINT'));
  const answeredElsewhere = new AbortController();
  using _looking = setInterval(async () => {
    const waiting = await server.api('GET /api/inbox', {}).catch(() => []);
    if (!waiting.some((one) => one.requestId === requestId)) answeredElsewhere.abort();
  }, 5 * POLL_MS);
  const prompt = question ? `${plain(question.options.map(({ label }) => label).join(' / '))}? ` : 'Allow? [y/N] ';
  const said = await terminal.question(prompt, { signal: answeredElsewhere.signal }).catch(() => undefined);
  if (said === undefined) return;
  const answer = question ? { allow: true, answers: { [question.question]: said } } : { allow: /^\s*y/i.test(said) };
  await server
    .api('POST /api/inbox/answer', { requestId, ...answer })
    .catch((error: Error) => console.error(error.message));
}
