import { useState } from 'react';
import { toast } from 'sonner';
import {
  SAVED_WHAT_IFS,
  type SavedWhatIf,
  type Timed,
  WHAT_IFS,
  plan,
  supposing,
} from '../../../contract/automation/critical-path.ts';
import type { Path, Paths } from '../../../contract/automation/improvement.ts';
import { duration, percent } from '../../i18n/format.ts';
import { t as words } from '../../i18n/improvement.ts';
import { t } from '../../i18n/mining.ts';
import { api, refresh } from '../../platform/api.ts';
import { Button } from '../../ui/button.tsx';
import { Choice } from '../../ui/choice.tsx';
import { cn } from '../../ui/cn.ts';
import { FormDialog, openDialog } from '../../ui/dialog.tsx';
import { Section } from '../../ui/page.tsx';
import { Segments } from '../../ui/segments.tsx';
import { Table } from '../../ui/table.tsx';
import { useAnalysis } from './use-analysis.ts';

/** What an agent is supposed to take, where none has worked yet. */
const AGENT_MS = 120_000;

type Basis = 'median' | 'p80';

const timedOn = ({ steps }: Path, basis: Basis) =>
  steps.map(({ time, firstRound, waiting, ...step }) => {
    const wait = Math.round(time[basis] * waiting);
    const repeated = time[basis] && 1 - firstRound[basis] / time[basis];
    return { ...step, wait, work: Math.round(time[basis]) - wait, repeated };
  });

const offsetText = (ms: number) => (ms > 0 ? duration(ms) : '0');

/** One of the paths that cases really take. */
export function PathChart({ source, cases, paths, canApply }: Paths & { source: string; canApply: boolean }) {
  const { view, change } = useAnalysis();
  const basis = view.basis === 'p80' ? 'p80' : 'median';
  const place = paths[(view.path ?? 0) - 1] ? (view.path ?? 0) - 1 : 0;
  const path = paths[place];
  if (!path) return null;
  const bases = [{ value: 'median', label: t.median } as const, { value: 'p80', label: 'p80' } as const];
  const choices = paths.map((each, index) => ({
    value: String(index + 1),
    label: words.path({ number: index + 1, share: percent(each.cases / cases) }),
    hint: each.steps.map(({ name }) => name).join(', '),
  }));
  const timed = timedOn(path, basis);
  return (
    <Section title={t.criticalPath}>
      <div className="flex flex-wrap items-center justify-between gap-2">
        <Choice
          label={words.paths}
          value={String(place + 1)}
          choices={choices}
          onChange={(number) => change({ path: Number(number) })}
        />
        <Segments label={t.basis} value={basis} choices={bases} onChange={(chosen) => change({ basis: chosen })} />
      </div>
      <p className="text-[13px] text-muted">
        {words.pathText({
          count: path.cases,
          time: duration(plan(timed).total),
          real: duration(path.leadTime[basis]),
        })}
      </p>
      <Schedule source={source} timed={timed} canApply={canApply} />
    </Section>
  );
}

/** The steps on one time line, and what one change to one of them would make of it. */
function Schedule({
  source,
  timed,
  canApply,
}: {
  source: string;
  timed: ReturnType<typeof timedOn>;
  canApply: boolean;
}) {
  const [[chosen, setChosen], [wish, setWish]] = [useState(''), useState('')];
  const picked =
    timed.find(({ id }) => id === chosen) ?? timed.reduce((a, b) => (b.wait + b.work > a.wait + a.work ? b : a));
  const { id } = picked;
  const ofAgents = timed.flatMap(({ by, work }) => (by === 'agent' ? work : [])).toSorted((a, b) => a - b);
  const isPossible = {
    automate: picked.by === 'human',
    skip: true,
    parallel: picked.dependsOn.length > 0,
    predraft: picked.by === 'human' && picked.work > 0,
    capacity: picked.wait > 0,
    rework: picked.repeated > 0,
  };
  const possible = WHAT_IFS.filter((each) => isPossible[each]);
  const change = possible.find((each) => each === wish);
  const saved = SAVED_WHAT_IFS.find((each) => each === change);
  const shown: Timed[] = change ? supposing(timed, { id, change }, ofAgents[ofAgents.length >> 1] ?? AGENT_MS) : timed;
  const [before, after] = [plan(timed), plan(shown)];
  const share = (ms: number) => `${(ms / (Math.max(before.total, after.total) || 1)) * 100}%`;

  function askToApply(whatIf: SavedWhatIf) {
    const apply = async () => {
      toast(t.saved(await api('POST /api/mining/apply', { source, ...whatIf })));
      await refresh('GET /api/workflows');
    };
    const title = `${picked.name}: ${words[whatIf.change]}`;
    openDialog(<FormDialog title={title} description={t.applyText} action={t.apply} onSubmit={apply} />);
  }

  return (
    <>
      <div className="overflow-hidden rounded-lg border bg-card text-[13px]">
        <ul className="py-1.5">
          {after.steps.map(({ start, slack }, index) => {
            const { wait = 0, work = 0 } = shown[index] ?? {};
            return (
              <li key={index} className="grid grid-cols-[minmax(0,28%)_1fr_auto] items-center gap-3 px-3 py-1">
                <span className="truncate">{timed[index]?.name}</span>
                <span className={cn('flex h-3.5', slack > 0 && 'opacity-50')}>
                  <span style={{ width: share(start) }} />
                  <span className="bg-warn/40" style={{ width: share(wait) }} />
                  <span className="min-w-0.5 bg-accent" style={{ width: share(work) }} />
                  <span className="self-center border-t border-dashed border-muted" style={{ width: share(slack) }} />
                </span>
                <span className={cn('w-26 truncate text-right text-xs', slack > 0 ? 'text-muted' : 'font-medium')}>
                  {slack > 0 ? t.slack({ time: duration(slack) }) : t.critical}
                </span>
              </li>
            );
          })}
        </ul>
        <div className="flex flex-wrap items-center gap-2 border-t bg-panel px-3 py-2">
          <span className="font-medium">{t.whatIf}</span>
          <Choice
            label={t.step}
            value={id}
            choices={timed.map((step) => ({ value: step.id, label: step.name }))}
            onChange={setChosen}
          />
          <Choice
            label={t.whatIf}
            value={change ?? ''}
            choices={[{ value: '', label: t.asItIs }, ...possible.map((value) => ({ value, label: words[value] }))]}
            onChange={setWish}
          />
          <output className="flex-1 tabular-nums">
            {change && t.outcome({ before: duration(before.total), after: duration(after.total) })}
          </output>
          {canApply && saved && (
            <Button size="small" variant="primary" onClick={() => askToApply({ id, change: saved })}>
              {t.apply}
            </Button>
          )}
        </div>
      </div>
      <Table
        className="text-right [&_tr>:first-child]:text-left"
        head={[t.step, words.earliestStart, words.earliestEnd, words.latestStart, words.latestEnd, words.slack].map(
          (title) => (
            <th key={title}>{title}</th>
          ),
        )}
      >
        {after.steps.map(({ start, end, slack }, index) => (
          <tr key={index}>
            <th className="max-w-64 truncate">{timed[index]?.name}</th>
            {[start, end, start + slack, end + slack, slack].map((ms, column) => (
              <td key={column}>{offsetText(ms)}</td>
            ))}
          </tr>
        ))}
      </Table>
    </>
  );
}
