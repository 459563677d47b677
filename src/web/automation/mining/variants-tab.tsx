import { Fragment, useState } from 'react';
import type { Variant } from '../../../contract/automation/mining.ts';
import { duration } from '../../i18n/format.ts';
import { t } from '../../i18n/mining-cases.ts';
import { t as filters } from '../../i18n/mining-filters.ts';
import { t as mining } from '../../i18n/mining.ts';
import { Button } from '../../ui/button.tsx';
import { Rows } from '../../ui/page.tsx';
import { Paged, Share, useOffset } from './lists.tsx';
import { type TabProps, useAnalysis, useAnswer } from './use-analysis.ts';

/** Hues that lie far apart, one after another. */
const GOLDEN_ANGLE = 137.5;

export function VariantsTab({ scope, mined }: TabProps) {
  const [{ addFilter }, offset] = [useAnalysis(), useOffset()];
  const [chosen, setChosen] = useState<string[]>([]);
  const query = useAnswer('GET /api/mining/variants', { ...scope, offset });
  const hues = new Map(mined.steps.map(({ name }, index) => [name, 170 + index * GOLDEN_ANGLE]));
  function keep(not?: true) {
    addFilter({ by: 'variant', values: chosen, not });
    setChosen([]);
  }
  return (
    <section aria-label={mining.variants} className="flex flex-col gap-2">
      <Paged query={query}>
        {(rows) => (
          <Rows>
            {rows.map((variant, index) => {
              const { key, cases, median, open } = variant;
              return (
                <li key={key} className="flex flex-col gap-1.5 px-3 py-2 text-[13px] tabular-nums">
                  <div className="flex flex-wrap items-center gap-x-3">
                    <label className="flex items-center gap-2 font-medium pointer-coarse:min-h-8">
                      <input
                        type="checkbox"
                        className="size-4 accent-accent"
                        checked={chosen.includes(key)}
                        onChange={({ target }) =>
                          setChosen(target.checked ? [...chosen, key] : chosen.filter((other) => other !== key))
                        }
                      />
                      #{offset + index + 1}
                    </label>
                    <Share count={cases} of={mined.cases} text={mining.caseCount({ count: cases })} />
                    <span className="flex-1 text-xs whitespace-nowrap text-muted">
                      {[
                        median !== undefined && `${mining.median} ${duration(median)}`,
                        open > 0 && t.openCount({ count: open }),
                      ]
                        .filter(Boolean)
                        .join(' · ')}
                    </span>
                    <Button
                      size="small"
                      variant="ghost"
                      onClick={() => addFilter({ by: 'variant', values: [key] }, { show: 'cases' })}
                    >
                      {filters.showCases}
                    </Button>
                  </div>
                  <Steps variant={variant} hues={hues} />
                </li>
              );
            })}
          </Rows>
        )}
      </Paged>
      {chosen.length > 0 && (
        <div className="sticky bottom-3 flex flex-wrap items-center gap-2 self-center rounded-lg border bg-card px-3 py-2 text-[13px] shadow-lg">
          {filters.variant({ count: chosen.length })}
          <Button size="small" variant="primary" onClick={() => keep()}>
            {filters.only}
          </Button>
          <Button size="small" onClick={() => keep(true)}>
            {filters.without}
          </Button>
        </div>
      )}
    </section>
  );
}

function Steps({ variant: { steps, length, beside }, hues }: { variant: Variant; hues: Map<string, number> }) {
  return (
    <p className="flex flex-wrap items-center gap-1 text-xs">
      {steps.map((name, index) => (
        <Fragment key={index}>
          {index > 0 && (
            <span className="text-muted" title={beside.includes(index) ? t.beside : undefined}>
              {beside.includes(index) ? '‖' : '→'}
            </span>
          )}
          <span
            className="max-w-56 truncate rounded-sm px-1.5 py-0.5"
            style={{ background: `oklch(0.7 0.12 ${hues.get(name) ?? 0} / 0.22)` }}
          >
            {name}
          </span>
        </Fragment>
      ))}
      {length > steps.length && <span className="text-muted">{t.moreSteps({ count: length - steps.length })}</span>}
    </p>
  );
}
