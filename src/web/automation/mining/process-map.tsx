import { Play } from 'lucide-react';
import { useMemo, useState } from 'react';
import { t } from '../../i18n/mining-map.ts';
import { t as mining } from '../../i18n/mining.ts';
import { Button } from '../../ui/button.tsx';
import { Choice } from '../../ui/choice.tsx';
import { useDraft } from './lists.tsx';
import { MapChoice } from './map-choice.tsx';
import { detailOf } from './map-detail.ts';
import { MapDrawing, type Picked } from './map-drawing.tsx';
import { MapFrame } from './map-frame.tsx';
import { layOut } from './map-layout.ts';
import { COUNTS, TIMES } from './map-metrics.ts';
import { Replay } from './replay.tsx';
import { type TabProps, useAnalysis } from './use-analysis.ts';

/** What a map opens with, since more would be a tangle. Paths count beyond those that hold it together. */
const AT_FIRST = { activities: 20, paths: 12 };

export function ProcessMap(props: TabProps) {
  const { view, change } = useAnalysis();
  const { steps, edges, timing, activities } = props.mined;
  const [pick, setPicked] = useState<Picked>();
  const [isReplaying, setReplaying] = useState(false);
  const [stage, setStage] = useState<SVGGElement | null>(null);
  // Places mean other activities once a filter has changed the steps.
  const [pickedAmong, setPickedAmong] = useState(steps);
  if (pickedAmong !== steps) {
    setPickedAmong(steps);
    setPicked(undefined);
  }

  const size = Math.max(view.activities ?? AT_FIRST.activities, 1);
  const { nodes, needed, others } = useMemo(() => detailOf(steps, edges, size), [steps, edges, size]);
  const more = Math.min(view.paths ?? AT_FIRST.paths, others.length);
  const layout = useMemo(() => layOut(nodes, needed, others.slice(0, more)), [nodes, needed, others, more]);
  const metrics = timing === 'none' ? COUNTS : [...COUNTS, ...TIMES];
  const metric = metrics.find((each) => each === view.metric) ?? 'count';
  function changePick(next: Picked | undefined) {
    setPicked(next);
    // The panel that had the focus goes.
    if (!next) stage?.closest<HTMLElement>('[tabindex]')?.focus({ preventScroll: true });
  }
  const notes = {
    none: [t.hintWithoutTimes],
    ends: [t.hint, t.endTimes],
    starts: [t.hint, t.startTimes],
    both: [t.hint, t.bothTimes],
  }[timing];

  return (
    <>
      <div className="overflow-clip rounded-lg border bg-card">
        <div className="flex flex-wrap items-center gap-x-5 gap-y-2 border-b bg-panel px-3 py-2">
          <Slider
            label={mining.activities}
            min={1}
            max={steps.length}
            all={activities}
            value={nodes.length}
            onChange={(value) => change({ activities: value }, true)}
          />
          <Slider
            label={t.paths}
            min={needed.length}
            max={needed.length + others.length}
            value={needed.length + more}
            onChange={(value) => change({ paths: Math.max(value - needed.length, 0) }, true)}
          />
          <div className="ml-auto flex gap-1.5">
            <Choice
              label={t.metric}
              value={metric}
              choices={metrics.map((value) => ({ value, label: t[value] }))}
              onChange={(value) => change({ metric: value }, true)}
            />
            <Button
              size="small"
              className="aria-pressed:bg-hover"
              aria-pressed={isReplaying}
              onClick={() => setReplaying(!isReplaying)}
            >
              <Play className="size-3.5" />
              {t.replay}
            </Button>
          </div>
        </div>
        <MapFrame layout={layout}>
          <MapDrawing layout={layout} steps={steps} metric={metric} picked={pick} onPick={setPicked} />
          <g ref={setStage} data-replay className="pointer-events-none" />
        </MapFrame>
        {isReplaying && stage && <Replay {...props} layout={layout} stage={stage} />}
        {pick && <MapChoice mined={props.mined} picked={pick} onPick={changePick} />}
      </div>
      <p className="text-xs text-muted">
        {[...notes, ...(needed.some(({ isIndirect }) => isIndirect) ? [t.indirect] : [])].join(' ')}
      </p>
    </>
  );
}

interface SliderProps {
  label: string;
  min: number;
  max: number;
  /** How many there are, where that is more than can be shown. */
  all?: number;
  value: number;
  onChange(value: number): void;
}

function Slider({ label, min, max, all = max, value, onChange }: SliderProps) {
  const [count, setCount] = useDraft(value, onChange);
  return (
    <div className="flex items-center gap-2 text-xs max-sm:w-full">
      <span aria-hidden className="max-sm:w-20">
        {label}
      </span>
      <input
        type="range"
        aria-label={label}
        className="w-32 accent-accent max-sm:flex-1"
        min={min === max ? 0 : min}
        max={max}
        disabled={min === max}
        value={count}
        onChange={({ target }) => setCount(target.valueAsNumber)}
      />
      <span className="min-w-16 text-muted tabular-nums">{t.ofAll({ count, all })}</span>
    </div>
  );
}
