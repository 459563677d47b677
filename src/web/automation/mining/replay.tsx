import { Pause, Play } from 'lucide-react';
import { useEffect, useMemo, useState } from 'react';
import { createPortal } from 'react-dom';
import type { Replay as Moves } from '../../../contract/automation/mining-views.ts';
import { duration } from '../../i18n/format.ts';
import { t } from '../../i18n/mining-map.ts';
import { useWantsLessMotion } from '../../platform/media.ts';
import { IconButton } from '../../ui/button.tsx';
import { Choice } from '../../ui/choice.tsx';
import { Loaded } from '../../ui/states.tsx';
import { Tick } from './check-list.tsx';
import { momentText } from './figures.ts';
import { BOX, type Layout, type Point, plainLine, pointOn } from './map-layout.ts';
import { type TabProps, useAnswer } from './use-analysis.ts';

/** At the usual speed, the whole log takes this long. */
const PLAY_MS = 60_000;
const SPEEDS = ['0.1', '0.25', '0.5', '1', '2', '4', '8'];
/** With less motion, the picture changes this often and nothing glides. */
const STILL_MS = 1000;
const STOPS = 1000;

interface Props extends TabProps {
  layout: Layout;
  /** The part of the map in which the cases are drawn. */
  stage: SVGGElement;
}

export function Replay(props: Props) {
  const query = useAnswer('GET /api/mining/replay', props.scope);
  return (
    <section
      aria-label={t.replay}
      className="sticky bottom-0 flex flex-wrap items-center gap-x-3 gap-y-1 border-t bg-card px-3 py-2"
    >
      <Loaded query={query}>{(moves) => <Player {...props} moves={moves} />}</Loaded>
    </section>
  );
}

/** Each case's moves as lines on the map. A move from or to an activity that is not shown has none. */
function tracksOf(
  { activities, cases }: Moves,
  { mined, layout }: Pick<Props, 'mined' | 'layout'>,
  startsTogether: boolean,
) {
  const places = activities.map((id) => {
    const place = mined.steps.findIndex((step) => step.id === id);
    return place < 0 ? Number.NaN : place;
  });
  const lines = new Map<string, Point[] | undefined>(layout.paths.map(({ from, to, line }) => [`${from} ${to}`, line]));
  function lineOf(from = Number.NaN, to?: number) {
    const at = layout.nodes.get(from);
    // While a step is worked on, its case crosses the foot of its box.
    if (to === undefined)
      return at && [-1, 1].map((side) => ({ x: at.x + side * (BOX.width / 2 - 10), y: at.y + BOX.height / 2 }));
    if (!lines.has(`${from} ${to}`)) lines.set(`${from} ${to}`, plainLine(layout.nodes, from, to));
    return lines.get(`${from} ${to}`);
  }
  return cases
    .filter((moves) => moves.length > 0)
    .map((moves) => {
      const [first, last] = [Math.min(...moves.map((move) => move[2])), Math.max(...moves.map((move) => move[3]))];
      const shift = startsTogether ? first : 0;
      const legs = moves.map(([from, to, since, until]) => ({
        line: lineOf(places[from], places[to]),
        since: since - shift,
        until: until - shift,
      }));
      return { first: first - shift, last: last - shift, legs };
    });
}

function Player({ scope, mined, layout, stage, moves }: Props & { moves: Moves }) {
  const wantsLessMotion = useWantsLessMotion();
  const [isWanted, setPlaying] = useState(!wantsLessMotion);
  const [progress, setProgress] = useState(0);
  const [speed, setSpeed] = useState('1');
  const [startsTogether, setStartsTogether] = useState(false);
  const tracks = useMemo(
    () => tracksOf(moves, { mined, layout }, startsTogether),
    [moves, mined, layout, startsTogether],
  );
  const isPlaying = isWanted && progress < 1;

  useEffect(() => {
    if (!isPlaying) return undefined;
    let last = performance.now();
    let frame = requestAnimationFrame(function advance(now) {
      frame = requestAnimationFrame(advance);
      if (now - last < (wantsLessMotion ? STILL_MS : 0)) return;
      // A hidden page gets no frames, and the replay waits for it.
      const passed = Math.min(now - last, STILL_MS);
      last = now;
      setProgress((before) => Math.min(before + (passed * Number(speed)) / PLAY_MS, 1));
    });
    return () => cancelAnimationFrame(frame);
  }, [isPlaying, speed, wantsLessMotion]);

  const from = tracks.length > 0 ? Math.min(...tracks.map(({ first }) => first)) : 0;
  const now = from + progress * (Math.max(from, ...tracks.map(({ last }) => last)) - from);
  const active = tracks.filter(({ first, last }) => first <= now && now < last);
  const dots = active.flatMap(({ legs }) =>
    legs.flatMap(({ line, since, until }) =>
      line && since <= now && now < until ? pointOn(line, (now - since) / (until - since)) : [],
    ),
  );
  const hasTimes = mined.timing !== 'none';
  const timed = () => (startsTogether || tracks.length === 0 ? duration(now) : momentText(now, scope.source));
  const moment = hasTimes ? timed() : t.stepNumber({ count: Math.floor(now) + 1 });
  function toggle() {
    if (progress === 1) setProgress(0);
    setPlaying(!isPlaying);
  }
  return (
    <>
      {createPortal(
        dots.map(({ x, y }, index) => <circle key={index} cx={x} cy={y} r={5} className="fill-accent stroke-card" />),
        stage,
      )}
      <IconButton icon={isPlaying ? Pause : Play} label={isPlaying ? t.pause : t.play} onClick={toggle} />
      <input
        type="range"
        aria-label={t.moment}
        aria-valuetext={moment}
        className="min-w-0 flex-1 basis-40 accent-accent"
        max={STOPS}
        value={Math.round(progress * STOPS)}
        onChange={({ target }) => {
          setPlaying(false);
          setProgress(target.valueAsNumber / STOPS);
        }}
      />
      <Choice
        label={t.speed}
        value={speed}
        choices={SPEEDS.map((value) => ({ value, label: `${value}×` }))}
        onChange={setSpeed}
      />
      <div className="flex w-full flex-wrap items-center justify-between gap-x-4 text-xs text-muted tabular-nums">
        <span>
          {moment} · {t.underWay({ count: active.length })}
          {moves.cases.length < mined.cases && ` · ${t.sample({ count: moves.cases.length })}`}
        </span>
        <span>{hasTimes && <Tick label={t.together} isOn={startsTogether} onChange={setStartsTogether} />}</span>
      </div>
    </>
  );
}
