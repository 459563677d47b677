import { MADANG_BPMN } from '../../../../contract/automation/bpmn-extension.ts';
import type { SavedWhatIf } from '../../../../contract/automation/critical-path.ts';
import { problems } from '../problems.ts';
import { BpmnDocument, type Element, childrenOf, putAfter, remove } from './bpmn-document.ts';
import { drawParallel } from './draw-parallel.ts';
import { Plane, type Point, planesOf } from './plane.ts';

const BY_PEOPLE = /^(task|userTask|manualTask|businessRuleTask|scriptTask)$/;
const ACTIVITY = /^(task|\w+Task|subProcess|callActivity|transaction)$/;

const idOf = (element: Element) => element.getAttribute('id') ?? '';
const flowsAt = (file: BpmnDocument, node: Element, end: 'sourceRef' | 'targetRef') =>
  file.naming(node, end).filter(({ localName }) => localName === 'sequenceFlow');

/** Its one flow out, if the step can be left by no other way. */
function onlyWayOut(file: BpmnDocument, step: Element): Element {
  const [flow, other] = flowsAt(file, step, 'sourceRef');
  if (!flow || other) throw problems.cannotApply();
  if (file.naming(step, 'attachedToRef').length > 0) throw problems.hasEvents({ name: nameOf(step) });
  return flow;
}

const nameOf = (step: Element) => step.getAttribute('name')?.replace(/\s+/g, ' ') ?? idOf(step);

/** Sets one end of a flow, and keeps the steps' own lists of their flows true. */
function attach(file: BpmnDocument, flow: Element, end: 'sourceRef' | 'targetRef', node: Element): void {
  const name = end === 'sourceRef' ? 'outgoing' : 'incoming';
  file.listing(flow, name).forEach(remove);
  flow.setAttribute(end, idOf(node));
  const entry = file.create('model', name);
  entry.textContent = idOf(flow);
  const earlier = childrenOf(node, 'documentation', 'extensionElements', 'categoryValueRef', 'incoming', name).at(-1);
  if (earlier) putAfter(earlier, entry);
  else node.prepend(entry);
}

function automate(file: BpmnDocument, task: Element): void {
  if (!BY_PEOPLE.test(task.localName)) throw problems.cannotApply();
  const service = file.create('model', 'serviceTask');
  // A service task may not have what belongs to the old kind alone.
  for (const attribute of task.attributes.filter(({ name }) => name !== 'scriptFormat'))
    service.setAttributeNS(attribute.namespaceURI, attribute.name, attribute.value);
  childrenOf(task, 'rendering', 'script').forEach(remove);
  service.append(...task.childNodes);
  task.replaceWith(service);
}

/** With its pictures, its place in a lane, and the lines that only pointed at it. */
function erase(file: BpmnDocument, element: Element): void {
  for (const part of [element, ...element.getElementsByTagName('*')].filter(idOf)) {
    for (const picture of file.naming(part, 'bpmnElement'))
      remove(picture.localName === 'BPMNPlane' ? (picture.parentElement as Element) : picture);
    file.listing(part, 'flowNodeRef', 'incoming', 'outgoing').forEach(remove);
    for (const link of file.naming(part, 'sourceRef', 'targetRef'))
      if (link.localName === 'association') erase(file, link);
  }
  remove(element);
}

function skip(file: BpmnDocument, step: Element): void {
  const [arriving, leaving] = [flowsAt(file, step, 'targetRef'), onlyWayOut(file, step)];
  const next = file.byId(leaving.getAttribute('targetRef'));
  if (!next || next === step || arriving.length === 0) throw problems.cannotApply();
  // Another pool would wait for ever for its message.
  if (file.naming(step, 'sourceRef', 'targetRef').some(({ localName }) => localName === 'messageFlow'))
    throw problems.hasEvents({ name: nameOf(step) });
  // Such a gateway would wait for each of the flows that came here.
  if (arriving.length > 1 && /^(parallel|inclusive)Gateway$/.test(next.localName)) throw problems.cannotApply();

  for (const drawing of planesOf(file, step).map((plane) => new Plane(file, plane)))
    for (const flow of arriving) {
      const [before, after] = [drawing.lineOf(flow), drawing.lineOf(leaving)];
      const [end, start] = [before.at(-1), after[0]];
      if (!end || !start) continue;
      const corner: Point = before.at(-2)?.[0] === end[0] ? [end[0], start[1]] : [start[0], end[1]];
      drawing.drawLine(flow, [...before.slice(0, -1), corner, ...after]);
    }
  for (const flow of arriving) attach(file, flow, 'targetRef', next);
  erase(file, leaving);
  erase(file, step);
}

function runInParallel(file: BpmnDocument, second: Element): void {
  const [[between, other], leaving] = [flowsAt(file, second, 'targetRef'), onlyWayOut(file, second)];
  const first = file.byId(between?.getAttribute('sourceRef') ?? null);
  if (!first || other || first === second || !ACTIVITY.test(first.localName)) throw problems.cannotApply();
  const [arriving, fromFirst] = [flowsAt(file, first, 'targetRef'), onlyWayOut(file, first)];
  if (arriving.length === 0) throw problems.cannotApply();

  const addGateway = (kind: string, beside: Element) => {
    const gateway = file.create('model', kind, { id: file.freeId('Gateway') });
    putAfter(beside, gateway);
    for (const entry of file.listing(beside, 'flowNodeRef')) {
      const copy = entry.cloneNode();
      copy.textContent = idOf(gateway);
      putAfter(entry, copy);
    }
    return gateway;
  };
  const connect = (source: Element, target: Element) => {
    const flow = file.create('model', 'sequenceFlow', { id: file.freeId('Flow') });
    putAfter(fromFirst, flow);
    attach(file, flow, 'sourceRef', source);
    attach(file, flow, 'targetRef', target);
    return flow;
  };
  const [fork, join] = [addGateway('parallelGateway', first), addGateway('parallelGateway', second)];
  // The fork itself would wait for all of the flows that arrive.
  const gateway = arriving.length > 1 ? addGateway('exclusiveGateway', first) : undefined;
  for (const flow of arriving) attach(file, flow, 'targetRef', gateway ?? fork);
  attach(file, fromFirst, 'targetRef', join);
  attach(file, leaving, 'sourceRef', join);
  second.removeAttribute('default');
  // A gateway that the step decided is now asked apart, and of the same role.
  const [next, role] = [
    file.byId(leaving.getAttribute('targetRef')),
    second.getAttributeNodeNS(MADANG_BPMN.uri, 'role'),
  ];
  if (
    role &&
    next?.localName === 'exclusiveGateway' &&
    flowsAt(file, next, 'sourceRef').length > 1 &&
    !next.hasAttributeNS(MADANG_BPMN.uri, 'role')
  )
    next.setAttributeNS(MADANG_BPMN.uri, role.name, role.value);
  drawParallel(file, {
    first,
    second,
    fork,
    join,
    meeting: gateway && { gateway, flow: connect(gateway, fork) },
    arriving,
    leaving,
    fromFirst,
    toFirst: connect(fork, first),
    toSecond: connect(fork, second),
    fromSecond: connect(second, join),
  });
}

const CHANGES = { automate, skip, parallel: runInParallel };

/** The same file with one step changed. Its lanes, pools, drawing, comments and other tools' additions stay. */
export function changedBpmn(xml: string, { id, change }: SavedWhatIf): string {
  const file = new BpmnDocument(xml);
  const step = file.byId(id);
  if (!step) throw problems.cannotApply();
  CHANGES[change](file, step);
  return String(file);
}
