import { Graph, layout } from '@dagrejs/dagre';
import { useMemo } from 'react';
import type { Mined } from '../../../contract/automation/mining.ts';
import { duration, shortCount } from '../../i18n/format.ts';
import { t } from '../../i18n/mining.ts';

/** More would be a tangle. */
const SHOWN = { steps: 20, edgesPerStep: 2.5 };
const BOX = { width: 168, height: 46 };
const LABEL = { width: 96, height: 14 };
const LEAST_SCALE = 0.7;

type Point = { x: number; y: number };

function draw({ steps: all, edges: allEdges }: Mined) {
  const steps = all.toSorted((a, b) => b.count - a.count).slice(0, SHOWN.steps);
  const ids = new Map(all.flatMap((step, index) => (steps.includes(step) ? [[step.id, String(index)]] : [])));
  const between = allEdges.filter(({ from, to }) => ids.has(from) && ids.has(to));
  // Each step keeps its commonest way in.
  const edges = between.filter(
    (edge, index) => index < steps.length * SHOWN.edgesPerStep || between.find(({ to }) => to === edge.to) === edge,
  );
  const graph = new Graph().setGraph({ nodesep: 28, ranksep: 34, marginx: 16, marginy: 16 });
  for (const id of ids.values()) graph.setNode(id, { ...BOX });
  for (const { from, to, count } of edges)
    graph.setEdge(ids.get(from) ?? '', ids.get(to) ?? '', {
      ...LABEL,
      labelpos: 'c',
      weight: Math.ceil(Math.log2(count + 1)),
    });
  layout(graph);
  return {
    size: graph.graph() as { width: number; height: number },
    steps: steps.map((step) => ({ ...step, at: graph.node(ids.get(step.id) ?? '') as Point })),
    edges: edges.map((edge) => ({
      ...edge,
      at: graph.edge(ids.get(edge.from) ?? '', ids.get(edge.to) ?? '') as Point & { points: Point[] },
    })),
  };
}

function pathOf([first, ...rest]: Point[]): string {
  const curves = rest.map(({ x, y }, index) => {
    const next = rest[index + 1];
    return next ? `Q${x} ${y} ${(x + next.x) / 2} ${(y + next.y) / 2}` : `L${x} ${y}`;
  });
  return `M${first?.x} ${first?.y}${curves.join('')}`;
}

/** Thicker is more often, and redder is more of the time. */
export function ProcessMap({ mined }: { mined: Mined }) {
  const { size, steps, edges } = useMemo(() => draw(mined), [mined]);
  const [hottest, commonest] = [Math.max(...steps.map(({ heat }) => heat)) || 1, edges[0]?.count ?? 1];
  const times = (count: number) => `${shortCount(count)}×`;
  return (
    <div tabIndex={0} className="overflow-auto rounded-lg border bg-card">
      <svg
        role="img"
        aria-label={t.map}
        viewBox={`0 0 ${size.width} ${size.height}`}
        className="mx-auto"
        style={{ maxWidth: size.width, minWidth: size.width * LEAST_SCALE }}
      >
        <marker
          id="arrow"
          viewBox="0 0 8 8"
          refX="7"
          refY="4"
          markerWidth="9"
          markerHeight="9"
          markerUnits="userSpaceOnUse"
          orient="auto"
        >
          <path d="M0 0L8 4L0 8z" className="fill-muted" />
        </marker>
        {edges.map(({ at, count }, index) => (
          <path
            key={index}
            d={pathOf(at.points)}
            markerEnd="url(#arrow)"
            strokeWidth={1 + (2 * count) / commonest}
            className="fill-none stroke-muted/50"
          />
        ))}
        {edges.map(({ at, count, median = 0 }, index) => (
          <text
            key={index}
            x={at.x}
            y={at.y + 4}
            textAnchor="middle"
            strokeWidth={5}
            paintOrder="stroke"
            className="fill-muted stroke-card text-[11px]"
          >
            {times(count)} · {duration(median)}
          </text>
        ))}
        {steps.map(({ id, name, at, count, time, heat }) => (
          <foreignObject key={id} x={at.x - BOX.width / 2} y={at.y - BOX.height / 2} {...BOX}>
            <div
              title={name}
              className="flex h-full flex-col justify-center rounded-lg border px-2 text-center"
              style={{
                background: `color-mix(in srgb, var(--color-danger) ${(heat / hottest) * 32}%, var(--color-card))`,
              }}
            >
              <span className="truncate text-[13px] font-medium">{name}</span>
              <span className="text-[11px]">
                {times(count)} · {duration(time.median)}
              </span>
            </div>
          </foreignObject>
        ))}
      </svg>
    </div>
  );
}
