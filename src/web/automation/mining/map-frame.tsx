import { Maximize, ZoomIn, ZoomOut } from 'lucide-react';
import { type PointerEvent, type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { t } from '../../i18n/mining-map.ts';
import { t as mining } from '../../i18n/mining.ts';
import { IconButton } from '../../ui/button.tsx';
import { START } from './map-detail.ts';
import type { Layout } from './map-layout.ts';

/** A map opens no smaller than can be read. */
const SCALE = { least: 0.04, readable: 0.7, most: 2.5, step: 1.3 };
const TALLEST = 0.72;
const DRAG_PIXELS = 4;

const fitting = (box: HTMLElement, { width, height }: Layout) =>
  Math.min((box.offsetWidth - 2) / width, (innerHeight * TALLEST - 2) / height, 1);

/** Zooms and pans a drawing. It scrolls like any box, so keys, wheels and fingers work as they do elsewhere. */
export function MapFrame({ layout, children }: { layout: Layout; children: ReactNode }) {
  const frame = useRef<HTMLDivElement>(null);
  const [scale, setScale] = useState(1);
  const [firstScale, setFirstScale] = useState<number>();
  const drag = useRef<{ x: number; y: number }>(undefined);

  useLayoutEffect(() => {
    const box = frame.current as HTMLElement;
    const first = Math.max(fitting(box, layout), SCALE.readable);
    setScale(first);
    setFirstScale(first);
    const next = requestAnimationFrame(() =>
      box.scrollTo((layout.nodes.get(START)?.x ?? 0) * first - box.clientWidth / 2, 0),
    );
    return () => cancelAnimationFrame(next);
  }, [layout]);

  /** What is under the pointer, or else in the middle, stays where it is. */
  function zoom(wanted: number, pointer?: { clientX: number; clientY: number }) {
    const box = frame.current as HTMLElement;
    const [outer, drawing] = [box.getBoundingClientRect(), box.firstElementChild as Element];
    const { clientX = outer.x + outer.width / 2, clientY = outer.y + outer.height / 2 } = pointer ?? {};
    const before = drawing.getBoundingClientRect();
    flushSync(() => setScale(Math.min(Math.max(wanted, SCALE.least), SCALE.most)));
    const after = drawing.getBoundingClientRect();
    const grown = after.width / before.width;
    box.scrollBy(after.x + (clientX - before.x) * grown - clientX, after.y + (clientY - before.y) * grown - clientY);
  }

  // React's own listener is passive, and could not keep the browser from zooming the page.
  const onWheel = useEffectEvent((event: WheelEvent) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoom(scale * 2 ** (-Math.min(Math.max(event.deltaY, -30), 30) / 100), event);
  });
  useEffect(() => {
    const listening = new AbortController();
    frame.current?.addEventListener('wheel', (event) => onWheel(event), { passive: false, signal: listening.signal });
    return () => listening.abort();
  }, []);

  function pan({ currentTarget: box, clientX: x, clientY: y, pointerId, buttons }: PointerEvent<HTMLElement>) {
    if (!drag.current || buttons !== 1) return;
    const [right, down] = [drag.current.x - x, drag.current.y - y];
    if (!box.hasPointerCapture(pointerId) && Math.hypot(right, down) < DRAG_PIXELS) return;
    // From here on it is no click.
    box.setPointerCapture(pointerId);
    box.scrollBy(right, down);
    drag.current = { x, y };
  }

  return (
    <div className="relative">
      <div
        ref={frame}
        tabIndex={0}
        className="flex min-h-48 cursor-grab overflow-auto -outline-offset-2 select-none"
        style={{ height: `min(${TALLEST * 100}vh, ${layout.height * (firstScale ?? 1) + 2}px)` }}
        onPointerDown={({ pointerType, target, currentTarget, nativeEvent, clientX: x, clientY: y }) => {
          const isOnScrollBar =
            target === currentTarget &&
            (nativeEvent.offsetX >= currentTarget.clientWidth || nativeEvent.offsetY >= currentTarget.clientHeight);
          drag.current = pointerType === 'mouse' && !isOnScrollBar ? { x, y } : undefined;
        }}
        onPointerMove={pan}
      >
        <svg
          role="group"
          aria-label={mining.map}
          viewBox={`0 0 ${layout.width} ${layout.height}`}
          width={layout.width * scale}
          height={layout.height * scale}
          className="m-auto max-w-none shrink-0"
        >
          {children}
        </svg>
      </div>
      <div className="absolute top-2 right-3 flex flex-col rounded-lg border bg-card">
        <IconButton icon={ZoomIn} label={t.zoomIn} onClick={() => zoom(scale * SCALE.step)} />
        <IconButton icon={ZoomOut} label={t.zoomOut} onClick={() => zoom(scale / SCALE.step)} />
        <IconButton icon={Maximize} label={t.fit} onClick={() => zoom(fitting(frame.current as HTMLElement, layout))} />
      </div>
    </div>
  );
}
