import type { Drawing } from './drawing.ts';

export type ToolName = 'select' | 'rect' | 'ellipse' | 'line' | 'path' | 'text';

export interface Paint {
  fill: string;
  stroke: string;
  'stroke-width': string;
}

/** Follows the pointer, in the screen's coordinates. */
type Drag = (to: DOMPoint) => void;

const round = (value: number) => Math.round(value * 1000) / 1000;
const screenOf = (element: Element | null) =>
  DOMMatrix.fromMatrix((element as SVGGraphicsElement).getScreenCTM() ?? undefined);

/** Returns what changes the shapes, from where they are now, by a matrix in the screen's coordinates. */
export function transformer(shapes: SVGGraphicsElement[]): (onScreen: DOMMatrix) => void {
  const starts = shapes.map((shape) => ({
    shape,
    own: screenOf(shape),
    toParent: screenOf(shape.parentElement).inverse(),
  }));
  return (onScreen) => {
    for (const { shape, own, toParent } of starts) {
      const { a, b, c, d, e, f } = toParent.multiply(onScreen).multiply(own);
      shape.setAttribute('transform', `matrix(${[a, b, c, d, e, f].map(round).join(' ')})`);
    }
  };
}

export function moving(drawing: Drawing, from: DOMPoint): Drag {
  const transform = transformer(drawing.selected);
  return ({ x, y }) => transform(new DOMMatrix().translate(x - from.x, y - from.y));
}

export function resizing(shape: SVGGraphicsElement, from: DOMPoint): Drag {
  const [transform, { left, top }] = [transformer([shape]), shape.getBoundingClientRect()];
  const ratio = (now: number, start: number, edge: number) => Math.max(now - edge, 2) / Math.max(start - edge, 2);
  return ({ x, y }) => transform(new DOMMatrix().scale(ratio(x, from.x, left), ratio(y, from.y, top), 1, left, top));
}

export function setAttributes(shape: Element, values: Record<string, string | number>): void {
  for (const [name, value] of Object.entries(values))
    shape.setAttribute(name, String(typeof value === 'number' ? round(value) : value));
}

export function placeText(drawing: Drawing, at: DOMPoint, text: string, paint: Paint): void {
  const toDrawing = screenOf(drawing.root).inverse();
  const [{ x, y }, made] = [at.matrixTransform(toDrawing), drawing.add('<text font-family="sans-serif"/>')];
  for (const shape of made) {
    setAttributes(shape, { x, y, fill: paint.stroke, 'font-size': 24 * toDrawing.a });
    shape.textContent = text;
  }
  drawing.select(made);
}

/** The shape appears with the first move, so that a mere click leaves nothing. */
export function drawingShape(
  drawing: Drawing,
  tool: Exclude<ToolName, 'select' | 'text'>,
  start: DOMPoint,
  paint: Paint,
): Drag {
  const toDrawing = screenOf(drawing.root).inverse();
  const from = start.matrixTransform(toDrawing);
  let [shape, d]: [SVGGraphicsElement | undefined, string] = [undefined, `M${round(from.x)} ${round(from.y)}`];
  return (point) => {
    const { x, y } = point.matrixTransform(toDrawing);
    const [width, height] = [Math.abs(x - from.x), Math.abs(y - from.y)];
    const open = { fill: 'none', 'stroke-linecap': 'round', 'stroke-linejoin': 'round' };
    const geometry = {
      rect: { x: Math.min(x, from.x), y: Math.min(y, from.y), width, height },
      ellipse: { cx: (x + from.x) / 2, cy: (y + from.y) / 2, rx: width / 2, ry: height / 2 },
      line: { ...open, x1: from.x, y1: from.y, x2: x, y2: y },
      path: { ...open, d: (d += `L${round(x)} ${round(y)}`) },
    };
    shape ??= drawing.add(`<${tool}/>`)[0] as SVGGraphicsElement;
    setAttributes(shape, { ...paint, ...geometry[tool] });
    drawing.selected = [shape];
  };
}
