import { readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { sandboxEnvironment, scratchHome, startMadang } from '../demo/sandbox.ts';
import { startScriptedModel } from '../demo/scripted-model.ts';
import type { Run, RunDetail } from '../src/contract/automation/runs.ts';
import { type Options, type Result, compare, timed, until } from './measure.ts';
import { residentMiB } from './memory.ts';
import { openBpmnEngine } from './peer/bpmn-engine.ts';
import { cpuMs } from './process-tree.ts';

const [FEW, MANY] = [100, 10_000];
const [RESTARTS, ROUNDS] = [5, 41];
/** Long enough for a run to be parked, and for whatever a start sets off in the background. */
const SETTLE_MS = 2500;
const VALUES = { Purpose: 'A taxi to the fair', Amount: 42_000 };

const XML = `<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" xmlns:madang="urn:madang:bpmn" id="d" targetNamespace="urn:bench">
  <process id="claim" name="Claim" isExecutable="true">
    <startEvent id="start" madang:form="Purpose: text&#10;Amount: number"/>
    <userTask id="check" name="Check" madang:form="Account: text"/>
    <userTask id="pay" name="Pay"/>
    <endEvent id="end"/>
    <sequenceFlow id="a" sourceRef="start" targetRef="check"/>
    <sequenceFlow id="b" sourceRef="check" targetRef="pay"/>
    <sequenceFlow id="c" sourceRef="pay" targetRef="end"/>
  </process>
</definitions>`;

/** What a browser reads for Home and the sidebar, on connecting and after each change to a run. */
const HOME = [
  '/api/ws/projects?workspaces=true',
  '/api/runs?instances=false',
  '/api/runs?instances=true&active=true&limit=10',
  '/api/run/requests',
  '/api/activity',
];

type Office = Awaited<ReturnType<typeof officeWith>>;

/** A server of its own, on which this many instances wait at their first step. */
async function officeWith(count: number) {
  const home = scratchHome();
  const model = await startScriptedModel(() => ({ text: 'Done.' }));
  const env = sandboxEnvironment(home, model.url);
  let server = await startMadang(env);
  async function call<Reply>(path: string, body?: object): Promise<Reply> {
    const headers = { authorization: `Bearer ${server.token}` };
    const response = await fetch(server.url + path, {
      headers,
      ...(body && { method: 'POST', body: JSON.stringify(body) }),
    });
    if (!response.ok) throw new Error(await response.text());
    return response.json() as Reply;
  }
  async function requestAt(step: string, runId: string): Promise<string> {
    let requestId = '';
    async function isAsked() {
      const { requests } = await call<RunDetail>(`/api/run?id=${runId}`);
      requestId = requests.find(({ toolName }) => toolName === step)?.requestId ?? '';
      return requestId !== '';
    }
    await until(`the step ${step}`, isAsked, { everyMs: 0 });
    return requestId;
  }

  const { id } = await call<{ id: string }>('/api/process', { xml: XML });
  const waiting: { runId: string; requestId: string }[] = [];
  async function start() {
    const { id: runId } = await call<Run>('/api/process/start', { id, values: VALUES });
    waiting.push({ runId, requestId: await requestAt('Check', runId) });
  }
  while (waiting.length < count) await start();
  await sleep(SETTLE_MS);

  return {
    home,
    start: () => timed(start),
    /** Of the instance that has waited longest, until its next step asks. */
    answer: () =>
      timed(async () => {
        const { runId = '', requestId } = waiting.shift() ?? {};
        await call('/api/process/answer', { requestId, values: { Account: 'Travel' } });
        await requestAt('Pay', runId);
      }),
    async restart() {
      await server.stop('SIGKILL');
      server = await startMadang(env);
      await call('/api/run/requests');
      await sleep(SETTLE_MS);
      return cpuMs(server.pid);
    },
    readHome: () => Promise.all(HOME.map((path) => call(path))),
    readTable: (filter = '') => timed(() => call(`/api/process/instances?id=${id}&limit=25${filter}`)),
    /** Without sockets, since the benchmark's own connections come and go. */
    openFiles: async () => {
      const folder = `/proc/${server.pid}/fd`;
      return readdirSync(folder).filter((fd) => !statSync(join(folder, fd), { throwIfNoEntry: false })?.isSocket())
        .length;
    },
    memory: async () => residentMiB(server.pid),
    async [Symbol.asyncDispose]() {
      await server.stop();
      model.close();
      rmSync(home, { recursive: true, force: true });
    },
  };
}

/** Many waiting instances against few, and then starting and answering beside a library that only executes BPMN. */
export async function processes({ scale }: Options): Promise<Result[]> {
  const count = Math.max(FEW, Math.round(MANY * scale));
  await using few = await officeWith(FEW);
  await using many = await officeWith(count);
  const rows: Result[] = [];
  async function add(row: Omit<Result, 'ours'>, rounds: number, measure: (office: Office) => Promise<number>) {
    const figures = await compare(
      rounds,
      () => measure(many),
      () => measure(few),
    );
    rows.push({
      ...row,
      ...figures,
      work: `${row.work}, with ${count.toLocaleString('en')} waiting`,
      baselineName: `With ${FEW}`,
    });
  }

  const target = { timesHigher: 2 };
  await add({ work: 'Open files', unit: 'files', target: { timesHigher: 1.1 } }, 1, (office) => office.openFiles());
  await add({ work: 'Processor time of a restart', unit: 'ms', target }, RESTARTS, (office) => office.restart());
  await add({ work: 'Memory after a restart', unit: 'MiB' }, 1, (office) => office.memory());
  await add({ work: 'An answer', unit: 'ms', target }, ROUNDS, (office) => office.answer());
  await add({ work: 'A start', unit: 'ms', target }, ROUNDS, (office) => office.start());
  await add({ work: 'What Home reads', unit: 'ms', target }, ROUNDS, (office) => timed(office.readHome));
  await add(
    { work: 'The size of that', unit: 'kB' },
    1,
    async (office) => JSON.stringify(await office.readHome()).length / 1000,
  );
  await add({ work: 'A page of the table', unit: 'ms' }, ROUNDS, (office) => office.readTable());
  await add({ work: 'A search of the table', unit: 'ms' }, RESTARTS, (office) => office.readTable('&q=fair'));

  using peer = openBpmnEngine(join(many.home, 'peer.db'), XML);
  const ids: string[] = [];
  const starts = await compare(ROUNDS, many.start, () => timed(async () => ids.push(await peer.start(VALUES))));
  const answers = await compare(ROUNDS, many.answer, () =>
    timed(() => peer.answer(ids.shift() ?? '', { Account: 'Travel' })),
  );
  return [
    ...rows,
    { work: 'A start, beside a library', unit: 'ms', ...starts, baselineName: peer.name },
    { work: 'An answer, beside a library', unit: 'ms', ...answers, baselineName: peer.name },
  ];
}
