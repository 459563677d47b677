import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { textOfFile } from '../diagram/bpmn-text.ts';
import { type Node, elementsIn, processesOf, readBpmn } from '../diagram/bpmn.ts';
import { completed } from '../diagram/drawing.ts';
import { repaired } from '../diagram/repair.ts';
import { Compiled } from './compile.ts';

const file = (roots: string) =>
  `<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xmlns:m="urn:madang:bpmn" xmlns:v="urn:vendor" id="d">${roots}</definitions>`;
const flow = (from: string, to: string, condition?: string) =>
  `<sequenceFlow id="${from}-${to}" sourceRef="${from}" targetRef="${to}">${condition === undefined ? '' : `<conditionExpression>${condition}</conditionExpression>`}</sequenceFlow>`;
const chain = (...ids: string[]) =>
  ids
    .slice(1)
    .map((to, place) => flow(ids[place] ?? '', to))
    .join('');
const tasks = (...ids: string[]) => ids.map((id) => `<task id="${id}" name="${id}"/>`).join('');
const process = (elements: string, id = 'p') => `<process id="${id}">${elements}</process>`;
const START = '<startEvent id="s" m:form="N: number"/>';

async function compile(roots: string) {
  const compiled = new Compiled(await readBpmn(file(roots)));
  const { unsupported, notes } = compiled.check('en');
  const flows = Object.fromEntries(compiled.steps().map((step) => [step.id, step.flow]));
  return {
    flows,
    first: compiled.steps()[0]?.id,
    faults: unsupported.map(({ id }) => id),
    notes: notes.map(({ id }) => id),
  };
}

test('ids and references are mended, and every other byte stays', async () => {
  const extension =
    '<extensionElements><v:note id="1" sourceRef="x:1">kept</v:note></extensionElements><!-- <task id="1"/> -->';
  const xml = file(
    process(`<startEvent id="1">${extension}</startEvent><task id = "검토"/><task id="_1"/>
      <boundaryEvent id="b" attachedToRef="v:검토"><messageEventDefinition id="b"/></boundaryEvent>
      <sequenceFlow sourceRef="1" targetRef="검토"><conditionExpression xsi:type="v:Rule">false</conditionExpression></sequenceFlow>
      <sequenceFlow id="f" sourceRef="b" targetRef="_1"/>
      <laneSet><lane name="Legal"><flowNodeRef> 검토 </flowNodeRef></lane></laneSet>`),
  );
  const [start, ...rest] = new Compiled(await readBpmn(xml)).steps();
  const review = rest.find(({ id }) => id === start?.flow?.to[0]?.step);
  expect(start?.flow?.to[0]?.condition).toBe('false');
  expect(review?.flow?.node).toMatchObject({ role: 'Legal' });
  expect(rest.find(({ id }) => id === 'b')?.flow).toMatchObject({ attachedTo: review?.id, to: [{ step: '_1' }] });
  expect(repaired(xml)).toContain(extension);
  expect(repaired(repaired(xml))).toBe(repaired(xml));
  await expect(readBpmn(file(process(tasks('A', 'A'))))).rejects.toThrow('duplicate ID');
});

test('an attribute that is written twice, a bare ampersand and other spellings of true are read as they are meant', async () => {
  const boundary = (id: string, value: string) =>
    `<boundaryEvent id="${id}" attachedToRef="A" cancelActivity="${value}"><messageEventDefinition/></boundaryEvent>`;
  const task =
    '<task id="A" name="R&D" name="R&D"><extensionElements><v:a/></extensionElements> <extensionElements><v:b><![CDATA[&]]></v:b></extensionElements></task>';
  const { flows } = await compile(process(task + boundary('one', '1') + boundary('big', 'True') + boundary('no', '0')));
  expect([flows.one?.interrupts, flows.big?.interrupts, flows.no?.interrupts]).toEqual([true, true, false]);
  expect(repaired(file(process(task)))).toContain(
    '<task id="A" name="R&amp;D"><extensionElements><v:a/> <v:b><![CDATA[&]]></v:b></extensionElements></task>',
  );
  await expect(compile(process('<task id="A" name="One" name="Two"/>'))).rejects.toThrow('already defined');
});

test.each([
  ['EUC-KR', 'cp949', '똠방 결재'],
  ['Shift_JIS', 'shift_jis', '承認'],
  ['GB2312', 'gbk', '审批'],
  ['ISO-8859-1', 'windows-1252', 'Prüfen €'],
  ['UTF-16', 'utf-16', '결재'],
  ['utf-16', 'utf-8', '결재'],
])('a file that declares %s and is in %s is read', (declared, encoding, name) => {
  const bytes = iconv.encode(`<?xml version="1.0" encoding="${declared}"?><a name="${name}"/>`, encoding);
  expect(textOfFile(bytes)).toBe(`<?xml version="1.0" encoding="UTF-8"?><a name="${name}"/>`);
});

test('a file in another encoding than it declares is refused', () => {
  expect(() => textOfFile(iconv.encode('<a name="결재"/>', 'cp949'))).toThrow('cannot be read as UTF-8');
});

test('what cannot be computed is left to a person, and named', async () => {
  const timer = (id: string, name: string, body = '') =>
    `<intermediateCatchEvent id="${id}" name="${name}"><timerEventDefinition><timeDuration>${body}</timeDuration></timerEventDefinition></intermediateCatchEvent>`;
  const repeated = (id: string, count: string) =>
    `<task id="${id}"><multiInstanceLoopCharacteristics><loopCardinality>${count}</loopCardinality></multiInstanceLoopCharacteristics></task>`;
  const { flows, faults, notes } = await compile(
    process(
      START +
        timer('named', '2일') +
        timer('foreign', '2일', '${due}') +
        repeated('counted', '${n}') +
        repeated('open', '${x}') +
        `<inclusiveGateway id="g" default="g-C"/>${tasks('A', 'B', 'C')}` +
        chain('s', 'named', 'foreign', 'counted', 'open', 'g', 'C') +
        flow('g', 'A', 'N > 1') +
        flow('g', 'B', 'Other > 1'),
    ),
  );
  expect([faults, notes.toSorted()]).toEqual([[], ['foreign', 'g', 'named', 'open']]);
  expect([flows.named?.node, flows.foreign?.node]).toEqual([{ kind: 'timer', ms: 172_800_000 }, { kind: 'timer' }]);
  expect([flows.counted?.loop, flows.open?.loop]).toMatchObject([
    { count: { computed: 'N' } },
    { count: { computed: undefined } },
  ]);
  expect(flows.g).toMatchObject({
    choosesSome: true,
    to: [{ isDefault: true }, { condition: 'N > 1' }, { isAsked: true }],
  });
});

test('a scope without a start event begins wherever nothing leads, and a call never leads back to itself', async () => {
  const call = (id: string, called: string) => `<callActivity id="${id}" calledElement="v:${called}"/>`;
  const { flows, first, faults, notes } = await compile(
    process(tasks('X', 'Y', 'Z') + call('again', 'inner') + chain('X', 'Z', 'again'), 'inner') +
      process(START + call('c', 'inner') + chain('s', 'c')),
  );
  expect([first, faults, notes]).toEqual(['s', [], ['again']]);
  expect([flows.X?.start, flows.Y?.start, flows.Z?.start]).toEqual(['all', 'all', undefined]);
  expect([flows.c?.inside, flows.again?.inside, flows.again?.node.kind]).toEqual(['inner', undefined, 'person']);
});

test('a loop that a boundary event can end may start, and a flow to nowhere may not', async () => {
  const boundary = '<boundaryEvent id="b" attachedToRef="A"><messageEventDefinition/></boundaryEvent>';
  const loop = START + tasks('A', 'B') + chain('s', 'A', 'B', 'A');
  expect((await compile(process(loop))).faults).toEqual(['A', 'B']);
  expect((await compile(process(loop + boundary))).faults).toEqual([]);
  expect((await compile(process(START + flow('s', 'gone')))).faults).toEqual(['s-gone']);
});

test('names that a program made up are no buttons, and an undoing never starts a process', async () => {
  const undoing = '<startEvent id="undo"><compensateEventDefinition/></startEvent>';
  const ways =
    flow('x', 'A').replace(' id', ' name="Sequence Flow_7" id') + flow('x', 'B').replace(' id', ' name="No" id');
  const { flows, notes } = await compile(
    process(`${undoing + START + tasks('A', 'B')}<exclusiveGateway id="x"/>${chain('s', 'x') + ways}`),
  );
  expect(flows.x?.to.map(({ label }) => label)).toEqual(['A', 'No']);
  expect([flows.undo?.start, notes]).toEqual([undefined, ['undo']]);
});

test('a condition on a field that is only asked for later is not computed', async () => {
  const gateway = `${START + tasks('B')}<task id="A" m:form="Sum: number"/><exclusiveGateway id="x"/>${flow('x', 'B', 'Sum > N')}`;
  expect((await compile(process(gateway + chain('s', 'x', 'A')))).notes).toEqual(['x']);
  expect((await compile(process(gateway + chain('s', 'x', 'A', 'x')))).notes).toEqual([]);
});

test('a parallel join of paths that exclude each other is named', async () => {
  const paths =
    START + tasks('A', 'B') + '<parallelGateway id="j"/>' + chain('s', 'x', 'A', 'j') + chain('x', 'B', 'j');
  expect((await compile(process(`${paths}<exclusiveGateway id="x"/>`))).notes).toEqual(['j']);
  expect((await compile(process(`${paths}<parallelGateway id="x"/>`))).notes).toEqual([]);
});

const figuresOf = (definitions: Node) => (definitions.diagrams ?? []).flatMap(({ plane }) => plane?.planeElement ?? []);
const drawn = async (xml: string) => completed(xml, await readBpmn(xml));

test('a file is drawn with its pools and lanes, and a partial drawing is completed without moving anything', async () => {
  const pools = `<collaboration id="c"><participant id="we" processRef="p"/><participant id="they"/><messageFlow id="m" sourceRef="A" targetRef="they"/></collaboration>`;
  const lanes = `<laneSet><lane id="one"><flowNodeRef>A</flowNodeRef></lane><lane id="two"><flowNodeRef>B</flowNodeRef></lane></laneSet>`;
  const inner = `<subProcess id="sub">${tasks('C')}</subProcess>`;
  const xml = await drawn(
    file(pools + process(lanes + START + tasks('A', 'B') + inner + chain('s', 'A', 'B', 'sub') + flow('B', 'A'))),
  );
  const boxesOf = async (text: string) =>
    new Map(
      figuresOf(await readBpmn(text)).map(({ bpmnElement, bounds }) => [bpmnElement?.id, bounds && { ...bounds }]),
    );
  const boxes = await boxesOf(xml);
  const ids = processesOf(await readBpmn(xml))
    .flatMap(elementsIn)
    .map(({ id }) => id);
  expect(new Set(boxes.keys())).toEqual(new Set([...ids, 'we', 'they', 'm', 'one', 'two']));
  const tops = ['one', 'A', 'two', 'B', 'they'].map((id) => boxes.get(id)?.y ?? Number.NaN);
  expect(tops).toEqual([...new Set(tops)].toSorted((a, b) => a - b));
  expect(await drawn(xml)).toBe(xml);
  const unlisted = xml.replace(/<flowNodeRef>.*?<\/flowNodeRef>/g, '').replace(/<lane id="(\w+)"/g, '$& name="$1"');
  const roles = new Compiled(await readBpmn(unlisted)).steps().map(({ id, flow: its }) => [id, its?.role]);
  expect(Object.fromEntries(roles)).toMatchObject({ A: 'one', B: 'two', C: 'two' });

  const mended = await boxesOf(await drawn(xml.replace(/^.*bpmnElement="(B|s-A|A-B)".*\n/gm, '')));
  expect(new Set(mended.keys())).toEqual(new Set(boxes.keys()));
  expect(mended.get('A')).toEqual(boxes.get('A'));
});
