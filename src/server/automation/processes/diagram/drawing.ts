import { Graph } from '../compiler/graph.ts';
import {
  type Figure,
  type Node,
  elementsIn,
  flowsOf,
  is,
  messageFlowsOf,
  participantsOf,
  processesOf,
  readBpmn,
  writeBpmn,
} from './bpmn.ts';
import { type Box, Layout, type Point, lineBetween } from './layout.ts';
import { type Edit, edited, tagsIn } from './xml-tags.ts';

const NAMESPACES = [
  'xmlns:bpmndi="http://www.omg.org/spec/BPMN/20100524/DI"',
  'xmlns:dc="http://www.omg.org/spec/DD/20100524/DC"',
  'xmlns:di="http://www.omg.org/spec/DD/20100524/DI"',
].join(' ');
/** The strip that holds the name of a pool or a lane. */
const HEADER = 30;
const GAP = 60;

/** One diagram: what the file draws in it, and what is added. */
interface Sheet {
  root?: Node;
  boxes: Map<Node, Box>;
  added: Figure[];
  bottom: number;
}

const lanesOf = (set: Node['childLaneSet']) => set?.lanes ?? [];
const leavesOf = (lane: Node): Node[] =>
  lanesOf(lane.childLaneSet).length > 0 ? lanesOf(lane.childLaneSet).flatMap(leavesOf) : [lane];
const depthOf = (lanes: Node[]): number => Math.max(0, ...lanes.map((lane) => 1 + depthOf(lanesOf(lane.childLaneSet))));

function sheetOf(root: Node | undefined, figures: Figure[] = []): Sheet {
  const boxes = new Map(
    figures.flatMap(({ bpmnElement, bounds }) => (bpmnElement && bounds ? [[bpmnElement, bounds] as const] : [])),
  );
  const bottom = boxes.values().reduce((most, { y, height }) => Math.max(most, y + height + GAP), 0);
  return { root, boxes, added: [], bottom };
}

/** Adds a figure for each element that has none, and moves nothing that has one. */
class Drawing {
  readonly old: Sheet[];
  readonly fresh: Sheet[] = [];
  readonly #graph: Graph;
  readonly #sheets = new Map<Node | undefined, Sheet>();
  readonly #lines: Set<Node | undefined>;

  constructor(definitions: Node) {
    this.#graph = new Graph(definitions);
    const planes = (definitions.diagrams ?? []).flatMap(({ plane }) => plane ?? []);
    this.old = planes.map(({ bpmnElement, planeElement }) => sheetOf(bpmnElement, planeElement));
    this.#lines = new Set(planes.flatMap(({ planeElement = [] }) => planeElement.map((each) => each.bpmnElement)));
    for (const sheet of this.old) for (const node of sheet.boxes.keys()) this.#sheets.set(node, sheet);

    const processes = [...new Set([...this.#graph.pools, ...processesOf(definitions)])];
    const elements = processes.flatMap(elementsIn);
    this.#drawPools(participantsOf(definitions));
    for (const scope of [...processes, ...elements]) this.#drawMissing(scope);
    const flows = [...processes, ...elements].flatMap((scope) => [...flowsOf(scope), ...(scope.artifacts ?? [])]);
    for (const flow of [...flows, ...messageFlowsOf(definitions)]) this.#connect(flow);
  }

  #newSheet(root: Node | undefined): Sheet {
    this.fresh.push(sheetOf(root));
    return this.fresh.at(-1) as Sheet;
  }

  #put(sheet: Sheet, node: Node, bounds: Box): void {
    sheet.boxes.set(node, bounds);
    sheet.added.push({ bpmnElement: node, bounds });
    this.#sheets.set(node, sheet);
  }

  #sheetShowing(scope: Node): Sheet | undefined {
    return this.#graph
      .membersOf(scope)
      .map((node) => this.#sheets.get(node))
      .find(Boolean);
  }

  #drawPools(participants: Node[]): void {
    for (const [collaboration, pools] of Map.groupBy(participants, ({ $parent }) => $parent)) {
      if (pools.some(({ processRef }) => processRef && this.#sheetShowing(processRef))) continue;
      if (pools.every((pool) => this.#sheets.has(pool) && !this.#graph.membersOf(pool.processRef as Node).length))
        continue;
      const sheet = this.#newSheet(collaboration);
      const parts = pools.map((pool) => {
        const process = pool.processRef && !this.#sheetShowing(pool.processRef) ? pool.processRef : undefined;
        const y = sheet.bottom;
        const layout = process && this.#drawScope(sheet, process, this.#graph.membersOf(process), true);
        sheet.bottom = (layout?.bottom ?? y + GAP) + GAP;
        return { pool, process, layout, y, height: sheet.bottom - GAP - y };
      });
      const width = Math.max(400, ...parts.map(({ layout }) => layout?.right ?? 0));
      for (const { pool, process, layout, y, height } of parts) {
        this.#put(sheet, pool, { x: 0, y, width, height });
        if (layout) this.#drawLanes(sheet, lanesOf(process?.laneSets?.[0]), layout, HEADER, width);
      }
    }
  }

  #drawMissing(scope: Node): void {
    const missing = this.#graph.membersOf(scope).filter((node) => !this.#sheets.has(node));
    if (missing.length === 0) return;
    const shown = this.#sheetShowing(scope);
    const sheet = shown ?? this.old.find(({ root }) => root === scope) ?? this.#newSheet(scope);
    const layout = this.#drawScope(sheet, scope, missing, !shown);
    if (!shown) this.#drawLanes(sheet, lanesOf(scope.laneSets?.[0]), layout, HEADER, layout.right);
    sheet.bottom = layout.bottom + GAP;
  }

  #drawScope(sheet: Sheet, scope: Node, members: Node[], hasLanes: boolean): Layout {
    const lanes = hasLanes ? lanesOf(scope.laneSets?.[0]) : [];
    const origin = { x: HEADER * (1 + depthOf(lanes)), y: sheet.bottom };
    const layout = new Layout(this.#graph, members, lanes.flatMap(leavesOf), origin);
    for (const [node, box] of layout.boxes) this.#put(sheet, node, box);
    for (const { flow, from, to } of members.flatMap((node) => this.#graph.from(node)))
      if (is(flow, 'SequenceFlow')) this.#addLine(sheet, flow, layout.route(from, to));
    return layout;
  }

  #drawLanes(sheet: Sheet, lanes: Node[], layout: Layout, x: number, right: number): void {
    for (const lane of lanes) {
      const bands = leavesOf(lane).map((leaf) => layout.bands.get(leaf));
      const [y = 0, bottom = 0] = [bands[0]?.top, bands.at(-1)?.bottom];
      this.#put(sheet, lane, { x, y, width: right - x, height: bottom - y });
      this.#drawLanes(sheet, lanesOf(lane.childLaneSet), layout, x + HEADER, right);
    }
  }

  #connect(flow: Node): void {
    const sheet = flow.sourceRef && this.#sheets.get(flow.sourceRef);
    const [source, target] = [flow.sourceRef, flow.targetRef].map((end) => end && sheet?.boxes.get(end));
    if (sheet && source && target) this.#addLine(sheet, flow, lineBetween(source, target));
  }

  #addLine(sheet: Sheet, flow: Node, waypoint: Point[] | undefined): void {
    if (!waypoint || this.#lines.has(flow)) return;
    this.#lines.add(flow);
    sheet.added.push({ bpmnElement: flow, waypoint });
  }
}

const boundsOf = ({ x, y, width, height }: Box) =>
  `<dc:Bounds x="${Math.round(x)}" y="${Math.round(y)}" width="${width}" height="${height}"/>`;

/** Flows leave a gateway downwards along one line, so its name goes above it, and each of theirs beside its first bend. */
function labelOf(node: Node, box: Box | undefined, [, bend, third]: Point[]): string {
  const above = box && is(node, 'Gateway') && { x: box.x + box.width / 2 - 45, y: box.y - 30 };
  const corner = above || (bend && third && { x: bend.x + (third.x < bend.x ? -90 : 0), y: bend.y - 18 });
  return corner ? `<bpmndi:BPMNLabel>${boundsOf({ ...corner, width: 90, height: 14 })}</bpmndi:BPMNLabel>` : '';
}

function figuresOf({ added }: Sheet, newId: () => string, namespaces = ''): string {
  const figures = added.map(({ bpmnElement, bounds, waypoint = [] }) => {
    const about = `id="${newId()}" bpmnElement="${bpmnElement?.id}"${namespaces}`;
    const points = waypoint.map(({ x, y }) => `<di:waypoint x="${Math.round(x)}" y="${Math.round(y)}"/>`);
    const label = bpmnElement?.name ? labelOf(bpmnElement, bounds, waypoint) : '';
    if (!bounds || !bpmnElement) return `<bpmndi:BPMNEdge ${about}>${points.join('')}${label}</bpmndi:BPMNEdge>\n`;
    const isBand = is(bpmnElement, 'Participant') || is(bpmnElement, 'Lane');
    const look = isBand ? ' isHorizontal="true"' : is(bpmnElement, 'ExclusiveGateway') ? ' isMarkerVisible="true"' : '';
    return `<bpmndi:BPMNShape ${about}${look}>${boundsOf(bounds)}${label}</bpmndi:BPMNShape>\n`;
  });
  return figures.join('');
}

/** The file with whatever its diagrams lack. The rest of its text stays as it is. */
export function completed(xml: string, definitions: Node): string {
  const { old, fresh } = new Drawing(definitions);
  if ([...old, ...fresh].every(({ added }) => added.length === 0)) return xml;
  const tags = [...tagsIn(xml)];
  const taken = new Set(tags.map(({ attributes }) => attributes.get('id')?.value));
  let count = 0;
  const newId = () => {
    while (taken.has(`Figure_${++count}`));
    return `Figure_${count}`;
  };
  const planeEnds = tags.filter(({ name, kind }) => name === 'BPMNPlane' && kind !== 'open');
  const edits = old.flatMap((sheet, place): Edit[] => {
    const [end, text] = [planeEnds[place], figuresOf(sheet, newId, ` ${NAMESPACES}`)];
    if (!end || !text) return [];
    if (end.kind === 'close') return [{ from: end.from, to: end.from, text }];
    return [{ from: end.to - 2, to: end.to, text: `>${text}</${end.prefix ? `${end.prefix}:` : ''}BPMNPlane>` }];
  });
  // Programs open the first diagram, which must not be an empty one.
  const isShown = old.some(({ boxes }) => boxes.keys().some((node) => is(node, 'FlowNode')));
  const lastEnd = tags.findLast(({ name }) => name === 'BPMNDiagram')?.to;
  const at = (isShown ? lastEnd : tags.find(({ name }) => name === 'BPMNDiagram')?.from) ?? tags.at(-1)?.from ?? 0;
  const diagrams = fresh.map(
    (sheet) =>
      `<bpmndi:BPMNDiagram ${NAMESPACES} id="${newId()}"><bpmndi:BPMNPlane id="${newId()}" bpmnElement="${sheet.root?.id}">\n${figuresOf(sheet, newId)}</bpmndi:BPMNPlane></bpmndi:BPMNDiagram>\n`,
  );
  return edited(xml, [...edits, { from: at, to: at, text: diagrams.join('') }]);
}

/** Draws it anew. */
export async function laidOut(definitions: Node): Promise<string> {
  const flows = processesOf(definitions).flatMap((process) => [process, ...elementsIn(process)].flatMap(flowsOf));
  for (const [node, incoming] of Map.groupBy(flows, ({ targetRef }) => targetRef))
    Object.assign(node ?? {}, { incoming });
  for (const [node, outgoing] of Map.groupBy(flows, ({ sourceRef }) => sourceRef))
    Object.assign(node ?? {}, { outgoing });
  definitions.diagrams = [];
  const xml = await writeBpmn(definitions);
  return completed(xml, await readBpmn(xml));
}
