import { expect, test } from 'vitest';
import { Compiled, changedBpmn, completed, readBpmn } from '../definitions.ts';

const flow = (from, to) => `<b:sequenceFlow id="${from}-${to}" sourceRef="${from}" targetRef="${to}"/>`;
const lane = (name, ids) =>
  `<b:lane id="${name}" name="${name}">${[...ids].map((id) => `<b:flowNodeRef>${id}</b:flowNodeRef>`).join('')}</b:lane>`;

async function fileWith(more = '') {
  const xml = `<?xml version="1.0" encoding="UTF-8"?>
<b:definitions xmlns:b="http://www.omg.org/spec/BPMN/20100524/MODEL" xmlns:other="urn:other" id="d" targetNamespace="urn:test">
  <!-- Drawn by hand -->
  <b:collaboration id="all"><b:participant id="office" name="Office" processRef="p"/><b:participant id="bank" name="Bank"/></b:collaboration>
  <b:process id="p">
    <b:laneSet>${lane('Clerk', 'sA')}${lane('Manager', 'BCe')}</b:laneSet>
    <b:startEvent id="s"/>
    <b:userTask id="A" name="A"/>
    <b:userTask id="B" name="B" other:colour="red"><b:extensionElements><other:cost amount="3"/></b:extensionElements></b:userTask>
    <b:userTask id="C" name="C"/>
    <b:endEvent id="e"/>
    ${flow('s', 'A')}${flow('A', 'B')}${flow('B', 'C')}${flow('C', 'e')}${more}
  </b:process>
</b:definitions>`;
  return completed(xml, await readBpmn(xml));
}

const boundsIn = (xml) =>
  [...xml.matchAll(/bpmnElement="(\w+)"[^>]*><dc:Bounds ([^>]+)>/g)].map(([, id, box]) => `${id} ${box}`);

async function stepsIn(xml) {
  const definitions = await readBpmn(xml);
  expect(completed(xml, definitions)).toBe(xml);
  return Object.fromEntries(new Compiled(definitions).steps().map(({ id, flow: own }) => [id, own]));
}
const next = ({ to }) => to.map(({ step }) => step);

test('automating a step changes its kind and nothing else', async () => {
  const xml = await fileWith();
  const same = changedBpmn(xml, { id: 'B', change: 'automate' }).replaceAll('b:serviceTask', 'b:userTask');
  const elementsOf = (text) => text.replace(/ xmlns:\w+="[^"]+"/g, '').split(/\s*(?=<)/);
  expect(elementsOf(same)).toEqual(elementsOf(xml.trimEnd()));
});

test('skipping a step, or running it in parallel, keeps lanes, pools, places, comments and foreign parts', async () => {
  const xml = await fileWith();
  const [skipped, parallel] = [
    changedBpmn(xml, { id: 'C', change: 'skip' }),
    changedBpmn(xml, { id: 'B', change: 'parallel' }),
  ];
  for (const changed of [skipped, parallel]) {
    for (const kept of ['<!-- Drawn by hand -->', 'other:colour="red"', '<other:cost amount="3"/>', 'name="Bank"'])
      expect(changed).toContain(kept);
    expect(await stepsIn(changed)).toMatchObject({ A: { node: { role: 'Clerk' } }, B: { node: { role: 'Manager' } } });
  }
  expect(boundsIn(skipped)).toEqual(boundsIn(xml).filter((line) => !line.startsWith('C ')));
  expect(skipped).not.toMatch(/[">]C["<]/);
  expect(next((await stepsIn(skipped)).B)).toEqual(['e']);

  expect(boundsIn(parallel)).toEqual(expect.arrayContaining(boundsIn(xml)));
  const { s, A, B, Gateway_1: fork, Gateway_2: join } = await stepsIn(parallel);
  expect([s, fork, A, B, join].map((each) => next(each).toSorted())).toEqual([
    ['Gateway_1'],
    ['A', 'B'],
    ['Gateway_2'],
    ['Gateway_2'],
    ['C'],
  ]);
});

test('a flow that leads back does not make the new fork wait for it', async () => {
  const xml = await fileWith(`<b:exclusiveGateway id="x"/>${flow('C', 'x')}${flow('x', 'A')}`);
  const steps = await stepsIn(changedBpmn(xml, { id: 'B', change: 'parallel' }));
  expect([next(steps.s), next(steps.x), next(steps.Gateway_3), steps.Gateway_1.joins]).toEqual([
    ['Gateway_3'],
    ['Gateway_3'],
    ['Gateway_1'],
    undefined,
  ]);
});

test('a step with an event of its own is neither skipped nor moved', async () => {
  const xml = await fileWith(
    '<b:boundaryEvent id="late" attachedToRef="B"><b:timerEventDefinition/></b:boundaryEvent>',
  );
  for (const change of ['skip', 'parallel'])
    expect(() => changedBpmn(xml, { id: 'B', change })).toThrow('“B” has an event');
});
