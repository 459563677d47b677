import { Graph, layout } from '@dagrejs/dagre';
import { END, type Path, START } from './map-detail.ts';

export const BOX = { width: 164, height: 52 };
export const DOT = { width: 20, height: 20 };
const LABEL = { width: 52, height: 12 };
/** Laying out more would take seconds. The paths beyond these are simple curves behind the rest. */
const ROUTED_PATHS = 90;
const RARE = 0.1;
const MARGIN = 44;

export interface Point {
  x: number;
  y: number;
}

export interface DrawnPath extends Path {
  line: Point[];
  label: Point;
  /** Whether it has room for its label. */
  isRouted: boolean;
}

export interface Layout {
  width: number;
  height: number;
  nodes: Map<number, Point>;
  paths: DrawnPath[];
}

const between = (a: Point, b: Point, share: number) => ({ x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share });
const distance = (a: Point, b: Point) => Math.hypot(b.x - a.x, b.y - a.y);
const sizeOf = (node: number) => (node < 0 ? DOT : BOX);

/** Cuts the corners of a line again and again, until it looks like a curve. */
function smoothed(line: Point[], rounds = 3): Point[] {
  if (rounds === 0) return line;
  const cut = line
    .slice(1)
    .flatMap((point, index) => [0.25, 0.75].map((share) => between(line[index] as Point, point, share)));
  return smoothed([...line.slice(0, 1), ...cut.slice(1, -1), ...line.slice(-1)], rounds - 1);
}

/** The point at that share of a line's length. */
export function pointOn(line: Point[], share: number): Point {
  const lengths = line.slice(1).map((point, index) => distance(line[index] as Point, point));
  let left = lengths.reduce((sum, length) => sum + length, 0) * share;
  for (const [index, length] of lengths.entries()) {
    if (left < length) return between(line[index] as Point, line[index + 1] as Point, left / length);
    left -= length;
  }
  return line.at(-1) as Point;
}

/** A line between two nodes that minds no others. */
export function plainLine(nodes: Layout['nodes'], from: number, to: number): Point[] | undefined {
  const [a, b] = [nodes.get(from), nodes.get(to)];
  if (!a || !b) return undefined;
  if (from === to) {
    const corners = [
      [0, -12],
      [26, -18],
      [26, 18],
      [0, 12],
    ] as const;
    return smoothed(corners.map(([x, y]) => ({ x: a.x + BOX.width / 2 + x, y: a.y + y })));
  }
  // A line that passes other ranks swings wide enough to clear their boxes, and not so wide as to leave the map.
  const swing =
    Math.abs(b.y - a.y) > BOX.height * 3
      ? Math.sign(b.y - a.y) * Math.min(BOX.width + Math.abs(b.y - a.y) / 6, BOX.width * 2)
      : (b.y - a.y) / 6;
  const bend = { x: (a.x + b.x) / 2 + swing, y: (a.y + b.y) / 2 - (b.x - a.x) / 6 };
  const border = (node: number, at: Point) =>
    between(
      at,
      bend,
      Math.min(sizeOf(node).width / 2 / Math.abs(bend.x - at.x), sizeOf(node).height / 2 / Math.abs(bend.y - at.y), 1),
    );
  return smoothed([border(from, a), bend, border(to, b)]);
}

/** Taking the paths in their order, those that would close a circle. They are laid out backwards, so that the rest read downwards. */
function pathsBack(paths: Path[]): Set<Path> {
  const [below, back] = [new Map<number, number[]>(), new Set<Path>()];
  for (const path of paths) {
    const reached = new Set([path.to]);
    for (const node of reached) for (const next of below.get(node) ?? []) reached.add(next);
    if (reached.has(path.from)) back.add(path);
    const [upper, lower] = back.has(path) ? [path.to, path.from] : [path.from, path.to];
    below.set(upper, [...(below.get(upper) ?? []), lower]);
  }
  return back;
}

/** Rare paths between two steps that seem to run side by side. They must not put the one below the other. */
function sidePaths(needed: Path[], others: Path[]): Set<Path> {
  const widestInto = (node: number) => needed.find(({ to }) => to === node)?.count ?? 0;
  const rare = others.filter(({ from, to, count }) => count < Math.min(widestInto(from), widestInto(to)) * RARE);
  const before = (node: number) => needed.find(({ to }) => to === node)?.from;
  const goesBothWays = ({ from, to }: Path) => rare.some((other) => other.from === to && other.to === from);
  return new Set(rare.filter((path) => before(path.from) === before(path.to) || goesBothWays(path)));
}

export function layOut(places: number[], needed: Path[], others: Path[]): Layout {
  const ids = [START, ...places, END];
  const all = [...needed, ...others];
  const first = others.slice(0, Math.max(ROUTED_PATHS - needed.length, 0));
  const beside = sidePaths(needed, first);
  const routed = new Set([...needed, ...first].filter((path) => path.from !== path.to && !beside.has(path)));
  const back = pathsBack([...routed]);
  const graph = new Graph({ multigraph: true }).setGraph({
    nodesep: 50,
    edgesep: 12,
    ranksep: 30,
    marginx: first.length < others.length ? BOX.width : MARGIN,
    marginy: 16,
  });
  for (const id of ids) graph.setNode(`n${id}`, { ...sizeOf(id) });
  const named = (path: Path) => {
    const [v, w] = back.has(path) ? [path.to, path.from] : [path.from, path.to];
    return { v: `n${v}`, w: `n${w}`, name: `${path.from}` };
  };
  for (const path of routed)
    graph.setEdge(named(path), { ...LABEL, labelpos: 'c', weight: Math.ceil(Math.log2(path.count + 2)) });
  layout(graph);

  const nodes = new Map(ids.map((id) => [id, graph.node(`n${id}`) as Point]));
  const paths = all.map((path): DrawnPath => {
    if (routed.has(path)) {
      const { points, x, y } = graph.edge(named(path)) as Point & { points: Point[] };
      return {
        ...path,
        line: smoothed(back.has(path) ? points.toReversed() : points),
        label: { x, y },
        isRouted: true,
      };
    }
    const line = plainLine(nodes, path.from, path.to) ?? [];
    const middle = pointOn(line, 0.5);
    return path.from === path.to
      ? { ...path, line, label: { x: middle.x + 2, y: middle.y - 24 }, isRouted: true }
      : { ...path, line, label: middle, isRouted: beside.has(path) };
  });
  const { width, height } = graph.graph() as Layout;
  return { width, height, nodes, paths };
}
