import type { Graph } from '../compiler/graph.ts';
import { type Node, is } from './bpmn.ts';

export interface Point {
  x: number;
  y: number;
}
export type Box = Point & { width: number; height: number };

const [COLUMN, ROW, EVENT] = [160, 140, 36];
const SIZES: [type: string, width: number, height: number][] = [
  ['Event', EVENT, EVENT],
  ['Gateway', 50, 50],
];
const centreOf = ({ x, y, width, height }: Box) => ({ x: x + width / 2, y: y + height / 2 });

/** Elements on a grid: a column for each step along the flows, and rows of its own for each lane. */
export class Layout {
  readonly boxes = new Map<Node, Box>();
  /** The top and bottom of each lane, or of all the elements if there is none. */
  readonly bands = new Map<Node | undefined, { top: number; bottom: number }>();
  readonly right: number;
  readonly bottom: number;
  readonly #graph: Graph;
  readonly #origin: Point;
  readonly #cells = new Map<Node, { column: number; row: number }>();
  readonly #filled = new Set<string>();

  /** `lanes` are in their order from the top. */
  constructor(graph: Graph, members: Node[], lanes: Node[], origin: Point) {
    [this.#graph, this.#origin] = [graph, origin];
    const all = new Set(members);
    const { order, before } = this.#ordered(members.filter((node) => !all.has(node.attachedToRef as Node)));
    const laneOf = new Map(
      lanes.flatMap((lane) => (lane.flowNodeRef ?? []).map((node) => [node, lane as Node | undefined])),
    );
    const columns = new Map<Node, number>();
    for (const node of order) {
      const earlier = before.get(node) ?? [];
      columns.set(node, Math.max(-1, ...earlier.map((each) => columns.get(each) ?? 0)) + 1);
      if (!laneOf.has(node)) laneOf.set(node, laneOf.get(earlier[0] as Node) ?? lanes[0]);
    }
    const byLane = Map.groupBy(order, (node) => laneOf.get(node));
    let top = 0;
    for (const lane of lanes.length > 0 ? lanes : [undefined]) {
      let end = top + 1;
      for (const node of byLane.get(lane) ?? []) {
        const beside = (before.get(node) ?? []).filter((each) => laneOf.get(each) === lane);
        end = Math.max(end, this.#place(node, columns.get(node) ?? 0, top, beside) + 1);
      }
      this.bands.set(lane, { top: origin.y + top * ROW, bottom: origin.y + end * ROW });
      top = end;
    }
    this.right = origin.x + (Math.max(0, ...columns.values()) + 1) * COLUMN;
    this.bottom = origin.y + top * ROW;
  }

  /** The line of a flow between two of its elements, which keeps clear of the others. */
  route(from: Node, to: Node): Point[] | undefined {
    const [a, b] = [this.#cells.get(from.attachedToRef ?? from), this.#cells.get(to)];
    const [source, target] = [this.boxes.get(from), this.boxes.get(to)];
    if (!a || !b || !source || !target) return undefined;
    const [start, end] = [centreOf(source), centreOf(target)];
    const [exit, entry] = [
      { ...start, x: source.x + source.width },
      { ...end, x: target.x },
    ];
    const edgeOf = (box: Box, y: number) => ({ x: centreOf(box).x, y: y > box.y ? box.y + box.height : box.y });
    const below = (row: number) => this.#origin.y + (row + 1) * ROW - 8;
    const gapBefore = (column: number) => this.#origin.x + column * COLUMN;
    const isAhead = b.column > a.column;
    const isClearAlong = (row: number) => isAhead && this.#isFree([a.column + 1, b.column - 1], [row, row]);
    const isClearDown = (column: number, own: number, other: number) =>
      this.#isFree([column, column], own < other ? [own + 1, other] : [other, own - 1]);
    const turns = is(from, 'Gateway') ? a.row !== b.row : from.attachedToRef && b.row > a.row;
    if (turns && isClearAlong(b.row) && isClearDown(a.column, a.row, b.row))
      return [edgeOf(source, end.y), { x: start.x, y: end.y }, entry];
    if (!from.attachedToRef && isClearAlong(a.row)) {
      if (a.row === b.row) return [exit, entry];
      if (is(to, 'Gateway') && isClearDown(b.column, b.row, a.row))
        return [exit, { x: end.x, y: start.y }, edgeOf(target, start.y)];
      return [exit, { x: gapBefore(b.column), y: start.y }, { x: gapBefore(b.column), y: end.y }, entry];
    }
    // Between the rows and between the columns there is always room.
    const y = below(a.row);
    const around = [edgeOf(source, y), { x: start.x, y }];
    if (from !== to && (b.row === a.row || isClearDown(b.column, b.row, b.row > a.row ? a.row + 1 : a.row)))
      return [...around, { x: end.x, y }, edgeOf(target, y)];
    return [...around, { x: gapBefore(b.column) + 8, y }, { x: gapBefore(b.column) + 8, y: end.y }, entry];
  }

  #isFree([left = 0, right = 0]: number[], [top = 0, bottom = 0]: number[]): boolean {
    for (let column = left; column <= right; column++)
      for (let row = top; row <= bottom; row++) if (this.#filled.has(`${column} ${row}`)) return false;
    return true;
  }

  /** Each after all that lead to it by any way but back. */
  #ordered(nodes: Node[]) {
    const graph = this.#graph;
    const [before, seen, onPath] = [
      new Map(nodes.map((node) => [node, [] as Node[]])),
      new Set<Node>(),
      new Set<Node>(),
    ];
    const done: Node[] = [];
    const walk = (node: Node) => {
      seen.add(node);
      onPath.add(node);
      // Walked last, the first flow is placed first, and so goes straight on.
      for (const { to } of [node, ...graph.boundariesOf(node)].flatMap((each) => graph.from(each)).toReversed()) {
        if (before.has(to) && !seen.has(to)) walk(to);
        if (!onPath.has(to)) before.get(to)?.push(node);
      }
      onPath.delete(node);
      done.push(node);
    };
    const rankOf = (node: Node) => (graph.into(node).length > 0 ? 2 : is(node, 'StartEvent') ? 1 : 0);
    for (const node of nodes.toSorted((a, b) => rankOf(a) - rankOf(b))) if (!seen.has(node)) walk(node);
    return { order: done.toReversed(), before };
  }

  /** In the first free row from that of the elements before it. Returns the row. */
  #place(node: Node, column: number, top: number, beside: Node[]): number {
    const isException = this.#graph.into(node).every(({ from }) => from.attachedToRef);
    const rows = beside.map((each) => (this.#cells.get(each)?.row ?? top) + (isException ? 1 : 0));
    let row = rows.length > 0 ? Math.min(...rows) : top;
    while (this.#filled.has(`${column} ${row}`)) row++;
    this.#filled.add(`${column} ${row}`);
    this.#cells.set(node, { column, row });
    const [, width = 100, height = 80] = SIZES.find(([type]) => is(node, type)) ?? [];
    const [x, y] = [this.#origin.x + (column + 0.5) * COLUMN - width / 2, this.#origin.y + row * ROW + 60 - height / 2];
    this.boxes.set(node, { x, y, width, height });
    for (const [place, event] of this.#graph.boundariesOf(node).entries()) {
      const step = Math.min(EVENT + 4, width / this.#graph.boundariesOf(node).length);
      const corner = { x: x + width - EVENT + 8 - place * step, y: y + height - EVENT / 2 };
      this.boxes.set(event, { ...corner, width: EVENT, height: EVENT });
    }
    return row;
  }
}

/** From the side of one box to that of another, with right angles. */
export function lineBetween(source: Box, target: Box): Point[] {
  const [a, b] = [centreOf(source), centreOf(target)];
  if (source.y + source.height < target.y || target.y + target.height < source.y) {
    const [from, to] = a.y < b.y ? [source.y + source.height, target.y] : [source.y, target.y + target.height];
    // A pool is as wide as the drawing, so the line goes straight to it.
    const [left, right] = [source.width > 2 * COLUMN ? b.x : a.x, target.width > 2 * COLUMN ? a.x : b.x];
    const y = to - Math.sign(to - from) * Math.min(30, Math.abs(to - from) / 2);
    return [
      { x: left, y: from },
      ...(left === right
        ? []
        : [
            { x: left, y },
            { x: right, y },
          ]),
      { x: right, y: to },
    ];
  }
  const [from, to] = a.x < b.x ? [source.x + source.width, target.x] : [source.x, target.x + target.width];
  return [
    { x: from, y: a.y },
    { x: to, y: b.y },
  ];
}
