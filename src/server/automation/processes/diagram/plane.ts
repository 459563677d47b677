import { type BpmnDocument, type Element, childrenOf, putAfter, remove } from './bpmn-document.ts';

/** The first number runs along the flow, and the second across it. */
export type Point = [along: number, across: number];
export interface Box {
  middle: Point;
  size: Point;
}

const numberIn = (element: Element | undefined, name: string) => Number(element?.getAttribute(name));

/** The shapes and lines of one plane of a diagram, whether it flows to the side or downwards. */
export class Plane {
  readonly #file: BpmnDocument;
  readonly #plane: Element;
  readonly #axes: [string, string];
  readonly #sizes: [string, string];

  constructor(file: BpmnDocument, plane: Element, flowsDown = false) {
    this.#file = file;
    this.#plane = plane;
    this.#axes = flowsDown ? ['y', 'x'] : ['x', 'y'];
    this.#sizes = flowsDown ? ['height', 'width'] : ['width', 'height'];
  }

  boxOf(node: Element): Box | undefined {
    const [bounds] = this.#picturesOf(node).flatMap((shape) => childrenOf(shape, 'Bounds'));
    if (!bounds) return undefined;
    const size = this.#sizes.map((name) => numberIn(bounds, name)) as Point;
    return { size, middle: this.#axes.map((name, axis) => numberIn(bounds, name) + (size[axis] ?? 0) / 2) as Point };
  }

  lineOf(flow: Element): Point[] {
    return this.#picturesOf(flow)
      .flatMap((edge) => childrenOf(edge, 'waypoint'))
      .map((point) => this.#axes.map((name) => numberIn(point, name)) as Point);
  }

  drawShape(node: Element, { middle, size }: Box): void {
    const corner = middle.map((value, axis) => value - (size[axis] ?? 0) / 2);
    const attributes = { ...this.#named(this.#axes, corner), ...this.#named(this.#sizes, size) };
    this.#add('BPMNShape', node).append(this.#file.create('bounds', 'Bounds', attributes));
  }

  drawLine(flow: Element, points: Point[]): void {
    const edge = this.#picturesOf(flow)[0] ?? this.#add('BPMNEdge', flow);
    const old = childrenOf(edge, 'waypoint');
    const made = points
      .filter((point, index) => String(point) !== String(points[index - 1]))
      .map((point) => this.#file.create('waypoint', 'waypoint', this.#named(this.#axes, point)));
    for (const point of made.toReversed()) {
      if (old[0]) putAfter(old[0], point);
      else edge.prepend(point);
    }
    old.forEach(remove);
    // These name the shapes at which the line used to end.
    for (const name of ['sourceElement', 'targetElement']) edge.removeAttribute(name);
  }

  /** Moves on all that lies beyond `at`, and widens the pools, lanes and sub-processes that reach across it. */
  makeRoom(at: number, room: number): void {
    const [[along], [length]] = [this.#axes, this.#sizes];
    const grow = (element: Element, name: string) => element.setAttribute(name, String(numberIn(element, name) + room));
    for (const part of this.#plane.getElementsByTagName('*')) {
      if (part.localName !== 'Bounds' && part.localName !== 'waypoint') continue;
      const drawn = this.#file.byId(part.parentElement?.getAttribute('bpmnElement') ?? null)?.localName ?? '';
      const isAround = /^(participant|lane|subProcess|transaction|group)$/.test(drawn);
      if (numberIn(part, along) > at) grow(part, along);
      else if (isAround && numberIn(part, along) + numberIn(part, length) > at) grow(part, length);
    }
  }

  #picturesOf(element: Element): Element[] {
    return this.#file.naming(element, 'bpmnElement').filter(({ parentElement }) => parentElement === this.#plane);
  }

  #named(names: string[], values: number[]): Record<string, number> {
    return Object.fromEntries(names.map((name, index) => [name, Math.round((values[index] ?? 0) * 100) / 100]));
  }

  #add(kind: string, of: Element): Element {
    const bpmnElement = of.getAttribute('id') ?? '';
    const picture = this.#file.create('drawing', kind, { id: this.#file.freeId(`${bpmnElement}_di`), bpmnElement });
    putAfter(this.#plane.lastElementChild as Element, picture);
    return picture;
  }
}

/** The planes that show this element. */
export const planesOf = (file: BpmnDocument, element: Element) => [
  ...new Set(
    file
      .naming(element, 'bpmnElement')
      .flatMap(({ localName, parentElement }) => (localName !== 'BPMNPlane' && parentElement) || []),
  ),
];
