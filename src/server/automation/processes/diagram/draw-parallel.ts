import type { BpmnDocument, Element } from './bpmn-document.ts';
import { type Box, Plane, type Point, planesOf } from './plane.ts';

/** Two steps that now run side by side, with the gateways and flows around them. */
export interface Parallel {
  first: Element;
  second: Element;
  fork: Element;
  join: Element;
  /** Where several flows arrive, they meet in this gateway, and go on to the fork by this flow. */
  meeting?: { gateway: Element; flow: Element };
  arriving: Element[];
  leaving: Element;
  toFirst: Element;
  toSecond: Element;
  fromFirst: Element;
  fromSecond: Element;
}

const GATEWAY = { least: 24, usual: 40 };
const GAP = 12;
/** How far from a step a line passes it by. */
const BYPASS = 20;

const edgeOf = ({ middle, size }: Box, axis: 0 | 1, side: number) =>
  middle.with(axis, middle[axis] + (side * size[axis]) / 2) as Point;

/** From a gateway to a step, around the other step: below it if `side` is 1, and above it if -1. */
function around(gateway: Box, step: Box, other: Box, side: number): Point[] {
  const [[along, across], [stepAlong, stepAcross]] = [gateway.middle, step.middle];
  if (Math.abs(stepAcross - across) > (other.size[1] + step.size[1]) / 2)
    return [
      edgeOf(gateway, 1, Math.sign(stepAcross - across)),
      [along, stepAcross],
      edgeOf(step, 0, Math.sign(along - stepAlong)),
    ];
  const clear = side * Math.max(...[gateway, step, other].map((box) => side * edgeOf(box, 1, side)[1] + BYPASS));
  return [edgeOf(gateway, 1, side), [along, clear], [stepAlong, clear], edgeOf(step, 1, side)];
}

/** A line that ended at a step, led to a gateway that stands beside that step. */
function ledTo(gateway: Box, line: Point[]): Point[] {
  const [along, across] = gateway.middle;
  const last = line.at(-2) as Point;
  const side = Math.sign(last[1] - across);
  if (Math.abs(last[1] - across) <= gateway.size[1] / 2)
    return [...line.slice(0, -1), edgeOf(gateway, 0, Math.sign(last[0] - along))];
  // A corner that only served to reach the step is dropped.
  const isCorner = line.at(-3)?.[1] === last[1];
  return [...line.slice(0, isCorner ? -2 : -1), [along, last[1]], edgeOf(gateway, 1, side)];
}

/** Boxes for gateways on one side of a step, the nearest first. Other shapes move only if there is no room for them. */
function placeBeside(drawing: Plane, step: Element, side: number, count: number, lines: Point[][]): Box[] {
  const [edge] = edgeOf(drawing.boxOf(step) as Box, 0, side);
  const free = Math.max(0, ...lines.map(([, next = [edge]]) => side * (next[0] - edge)));
  const fitting = Math.min((free - GAP) / count - GAP, GATEWAY.usual);
  const size = fitting < GATEWAY.least ? GATEWAY.usual : fitting;
  if (fitting < GATEWAY.least) drawing.makeRoom(edge + side, count * (size + GAP) + GAP);
  const [along, across] = edgeOf(drawing.boxOf(step) as Box, 0, side);
  return Array.from({ length: count }, (_, place) => ({
    middle: [along + side * ((place + 1) * (size + GAP) - size / 2), across],
    size: [size, size],
  }));
}

/** Both steps stay where they are. The fork goes before the first, and the join after the second. */
export function drawParallel(file: BpmnDocument, made: Parallel): void {
  for (const plane of planesOf(file, made.second)) {
    const [from, to] = [made.first, made.second].map((step) => new Plane(file, plane).boxOf(step)?.middle);
    const line = new Plane(file, plane).lineOf(made.leaving);
    if (!from || !to) continue;
    const goesDown = line.length > 1 && line.every(([x]) => Math.abs(x - to[0]) < 1) && Math.abs(from[0] - to[0]) < 1;
    const drawing = new Plane(file, plane, goesDown);
    const boxOf = (node: Element) => drawing.boxOf(node) as Box;
    const onward = boxOf(made.second).middle[0] < boxOf(made.first).middle[0] - 1 ? -1 : 1;

    const before = [made.fork, ...(made.meeting ? [made.meeting.gateway] : [])];
    const arrivals = made.arriving.map((flow) => drawing.lineOf(flow).toReversed());
    for (const [place, box] of placeBeside(drawing, made.first, -onward, before.length, arrivals).entries())
      drawing.drawShape(before[place] as Element, box);
    for (const box of placeBeside(drawing, made.second, onward, 1, [drawing.lineOf(made.leaving)]))
      drawing.drawShape(made.join, box);

    const [first, second, fork, join] = [boxOf(made.first), boxOf(made.second), boxOf(made.fork), boxOf(made.join)];
    const straight = (a: Box, b: Box) => [edgeOf(a, 0, onward), edgeOf(b, 0, -onward)];
    const entry = boxOf(made.meeting?.gateway ?? made.fork);
    for (const flow of made.arriving)
      if (drawing.lineOf(flow).length > 1) drawing.drawLine(flow, ledTo(entry, drawing.lineOf(flow)));
    if (line.length > 1)
      drawing.drawLine(made.leaving, ledTo(join, drawing.lineOf(made.leaving).toReversed()).toReversed());
    if (made.meeting) drawing.drawLine(made.meeting.flow, straight(entry, fork));
    drawing.drawLine(made.toFirst, straight(fork, first));
    drawing.drawLine(made.toSecond, around(fork, second, first, 1));
    drawing.drawLine(made.fromFirst, around(join, first, second, -1).toReversed());
    drawing.drawLine(made.fromSecond, straight(second, join));
  }
}
