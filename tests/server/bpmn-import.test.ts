import { expect } from 'vitest';
import { Instance, bpmn } from '../support/processes.js';
import { test } from '../support/server-test.js';

const START = '<startEvent id="s"/>';
const task = (name) => `<userTask id="t" name="${name}"/>`;
const call = (called) => `<callActivity id="c" name="Call" calledElement="${called}"/>`;

test("another tool's export runs, and what Madang does not know is exported again", async ({ madang: world }) => {
  const extension = '<extensionElements><v:colour xmlns:v="urn:vendor" id="7">red</v:colour></extensionElements>';
  const elements = `<startEvent id="1"><messageEventDefinition/></startEvent>
    <sendTask id="2" name="Prüfen">${extension}<geometry x="1"/></sendTask>
    <boundaryEvent id="b" attachedToRef="tns:2" name="2 days"><timerEventDefinition/></boundaryEvent>`;
  const pools = `<collaboration id="c"><participant id="we" processRef="tns:p"/><participant id="they" name="Customer"/>
    <messageFlow id="m" sourceRef="tns:2" targetRef="tns:they"/></collaboration>`;
  const xml = `<?xml version="1.0" encoding="ISO-8859-1"?>${bpmn(elements, '1 2').replace('<process', `${pools}<process`)}`;
  const { id, check } = await world.api('POST /api/process/import?name=x.bpmn', Buffer.from(xml, 'latin1'));
  expect([check.unsupported, check.notes.map(({ label }) => label)]).toEqual([[], ['2 days']]);
  const run = await Instance.start(world, id);
  await run.send('Prüfen');
  await run.end();
  const exported = await (await world.request('GET /api/process/export', { id })).text();
  expect(exported).toContain(`${extension}<geometry x="1"/>`);
  expect(exported).toContain('bpmnElement="they"');
});

test('a call runs a saved process as it was at the start, and never itself', async ({ madang: world }) => {
  const save = (name, xml, id) => world.api('POST /api/process', { name, xml, id });
  const inner = (name) => bpmn(START + task(name) + call('Orders'), 's t c').replace('id="p"', 'id="filing_v1"');
  const filing = await save('Filing', inner('File it'));
  const orders = await save('Orders', bpmn(START + task('Order') + call('filing_v1'), 's t c'));
  expect(orders.check.notes).toMatchObject([{ reason: 'It runs the saved process “Filing”.' }]);

  const run = await Instance.start(world, orders.id);
  await save('Filing', inner('File it anew'), filing.id);
  for (const step of ['Order', 'File it', 'Call']) await run.send(step);
  await run.end();
});
