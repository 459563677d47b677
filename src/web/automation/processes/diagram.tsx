import NavigatedViewer from 'bpmn-js/lib/NavigatedViewer.js';
import { Scan, ZoomIn } from 'lucide-react';
import { type PointerEvent, useEffect, useRef, useState } from 'react';
import { t } from '../../i18n/processes.ts';
import { IconButton } from '../../ui/button.tsx';
import { cn } from '../../ui/cn.ts';
import { ErrorText } from '../../ui/states.tsx';
import { OPTIONS, fit, service } from './canvas.ts';
import { DiagramChoice, diagramsOf } from './diagram-choice.tsx';

const ZOOM_STEP = 1.4;

interface Props {
  xml: string;
  /** By element: a status, or "unsupported". */
  marks: Map<string, string>;
  /** By element, a few words on it that can be pressed. */
  badges?: Map<string, { text: string; onClick(): void }>;
  className?: string;
}

/** Outside a lane, a role would not show. */
function showRoles(viewer: NavigatedViewer): void {
  for (const element of service(viewer, 'elementRegistry').getAll()) {
    const { role } = element.businessObject;
    if (!role || element.labelTarget) continue;
    const html = Object.assign(document.createElement('div'), {
      textContent: role,
      className: 'w-25 truncate text-center text-[11px] text-muted',
    });
    service(viewer, 'overlays').add(element, { position: { top: -18, left: 0 }, html, scale: true });
  }
}

export function Diagram({ xml, marks, badges, className }: Props) {
  const container = useRef<HTMLDivElement>(null);
  const finger = useRef<{ x: number; y: number }>(undefined);
  const [{ viewer, error }, setShown] = useState<{ viewer?: NavigatedViewer; error?: Error }>({});
  const [place, setPlace] = useState(0);
  const focusId = [...marks].find(([, mark]) => mark !== 'complete' && mark !== 'cancelled')?.[0];

  useEffect(() => {
    const made = new NavigatedViewer({ ...OPTIONS, container: container.current as HTMLElement });
    let isWanted = true;
    const imported = made
      .importXML(xml)
      .then((first) => (isWanted && place > 0 ? made.open(diagramsOf(made)[place]) : first));
    imported.then(
      () => isWanted && (showRoles(made), setShown({ viewer: made })),
      (failure: Error) => isWanted && setShown({ error: failure }),
    );
    return () => {
      isWanted = false;
      setShown({});
      made.destroy();
    };
  }, [xml, place]);

  useEffect(() => {
    if (!viewer) return;
    const shape = service(viewer, 'elementRegistry').get(focusId ?? '');
    const observer = new ResizeObserver(() =>
      fit(viewer, { isReadable: true, focus: shape?.width ? (shape as never) : undefined }),
    );
    observer.observe(container.current as HTMLElement);
    return () => observer.disconnect();
  }, [viewer, focusId]);

  useEffect(() => {
    if (!viewer) return;
    const [canvas, elements] = [service(viewer, 'canvas'), service(viewer, 'elementRegistry')];
    const marked = [...marks].flatMap(([id, mark]) =>
      [elements.get(id) ?? []].flat().map((element) => [element, `is-${mark}`] as const),
    );
    for (const pair of marked) canvas.addMarker(...pair);
    return () => marked.forEach((pair) => canvas.removeMarker(...pair));
  }, [viewer, marks]);

  useEffect(() => {
    if (!viewer || !badges) return;
    const [overlays, elements] = [service(viewer, 'overlays'), service(viewer, 'elementRegistry')];
    const added = [...badges].flatMap(([id, { text, onClick }]) => {
      const [element, html] = [elements.get(id), document.createElement('button')];
      Object.assign(html, { type: 'button', textContent: text, className: 'bpmn-badge', onclick: onClick });
      return element
        ? overlays.add(element, { position: { bottom: 10, left: 0 }, html, scale: { min: 0.85, max: 1.2 } })
        : [];
    });
    return () => added.forEach((id) => overlays.remove(id));
  }, [viewer, badges]);

  /** The viewer itself follows only a mouse. */
  function drag({ pointerType, type, clientX: x, clientY: y }: PointerEvent) {
    const [last, canvas] = [finger.current, viewer && service(viewer, 'canvas')];
    finger.current = { x, y };
    if (pointerType !== 'touch' || type !== 'pointermove' || !last || !canvas) return;
    const [box, scale] = [canvas.viewbox(), canvas.zoom()];
    canvas.viewbox({ ...box, x: box.x - (x - last.x) / scale, y: box.y - (y - last.y) / scale });
  }

  return (
    <section aria-label={t.diagram} className={cn('relative shrink-0 bg-card', className)}>
      <div ref={container} className="bpmn absolute inset-0 touch-none" onPointerDown={drag} onPointerMove={drag} />
      <ErrorText error={error} className="relative p-3" />
      {viewer && (
        <div className="absolute top-1 right-1 flex items-center">
          <DiagramChoice viewer={viewer} place={place} onChange={setPlace} />
          <IconButton
            icon={ZoomIn}
            data-repeats
            label={t.zoomIn}
            onClick={() => service(viewer, 'canvas').zoom(service(viewer, 'canvas').zoom() * ZOOM_STEP)}
          />
          <IconButton icon={Scan} label={t.fit} onClick={() => fit(viewer)} />
        </div>
      )}
    </section>
  );
}
