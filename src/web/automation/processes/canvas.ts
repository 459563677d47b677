import type BaseViewer from 'bpmn-js/lib/BaseViewer.js';
import type { Element as BpmnElement, ModdleElement } from 'bpmn-js/lib/model/Types.js';
import { MADANG_BPMN } from '../../../contract/automation/bpmn-extension.ts';
import './diagram.css';

const MARGIN_PX = 24;
/** Any smaller, and its words cannot be read. */
const LEAST_ZOOM = 0.55;

export type { BpmnElement };

interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** The services of bpmn-js that are used here. */
interface Services {
  canvas: {
    viewbox(box?: Box): Box & { inner: Box; outer: Box };
    zoom(scale?: number): number;
    resized(): void;
    getRootElement(): BpmnElement;
    scrollToElement(element: BpmnElement): void;
    addMarker(element: BpmnElement, name: string): void;
    removeMarker(element: BpmnElement, name: string): void;
  };
  elementRegistry: { get(id: string): BpmnElement | undefined; getAll(): BpmnElement[] };
  overlays: { add(element: BpmnElement, overlay: object): string; remove(id: string): void };
  modeling: {
    updateProperties(element: BpmnElement, properties: object): void;
    updateModdleProperties(element: BpmnElement, part: ModdleElement, properties: object): void;
  };
  bpmnFactory: { create(type: string, properties?: object): ModdleElement };
  selection: { select(element: BpmnElement): void };
  bpmnReplace: { replaceElement(element: BpmnElement, target: object): BpmnElement };
}

export const service = <Name extends keyof Services>(viewer: BaseViewer, name: Name) =>
  viewer.get<Services[Name]>(name);

export const OPTIONS = {
  moddleExtensions: { madang: MADANG_BPMN },
  bpmnRenderer: {
    defaultFillColor: 'var(--color-card)',
    defaultStrokeColor: 'var(--color-ink)',
    defaultLabelColor: 'var(--color-ink)',
  },
  // Files size their labels for Arial, and a wider font would break words in two.
  textRenderer: { defaultStyle: { fontFamily: 'Arial, sans-serif' } },
};

/** All of it or, if it must stay readable and is too wide for that, the part around `focus`. */
export function fit(
  viewer: BaseViewer,
  { isReadable = false, focus, left = 0 }: { isReadable?: boolean; focus?: Box; left?: number } = {},
): void {
  const canvas = service(viewer, 'canvas');
  canvas.resized();
  const { inner, outer } = canvas.viewbox();
  const whole = Math.min(
    1,
    (outer.width - left - 2 * MARGIN_PX) / inner.width,
    (outer.height - 2 * MARGIN_PX) / inner.height,
  );
  if (!(whole > 0)) return;
  const scale = isReadable ? Math.max(whole, LEAST_ZOOM) : whole;
  const [width, height] = [outer.width / scale, outer.height / scale];
  const start = { ...inner, width: width - (left + 2 * MARGIN_PX) / scale };
  const { x, y, width: across, height: down } = scale > whole ? (focus ?? start) : inner;
  canvas.viewbox({ x: x + (across - width - left / scale) / 2, y: y + (down - height) / 2, width, height });
}
