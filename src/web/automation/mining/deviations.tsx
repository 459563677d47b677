import { Fragment } from 'react';
import type { Cause, Conformance } from '../../../contract/automation/conformance.ts';
import type { Filter } from '../../../contract/automation/mining-filter.ts';
import { t } from '../../i18n/conformance.ts';
import { duration, percent } from '../../i18n/format.ts';
import { t as filters } from '../../i18n/mining-filters.ts';
import { t as mining } from '../../i18n/mining.ts';
import { Button } from '../../ui/button.tsx';
import { cn } from '../../ui/cn.ts';
import { NoRows, Rows, Section } from '../../ui/page.tsx';
import { rangeText, valueText } from './figures.ts';
import { Share } from './lists.tsx';
import { useAnalysis } from './use-analysis.ts';

export type ShowCases = (result: Extract<Filter, { by: 'conformance' }>['result'], name?: string) => void;

function causeText({ attribute, kind, value, share, otherShare, ...range }: Cause, source: string): string {
  const having =
    value === undefined
      ? `${attribute} ${rangeText(range, (bound) => valueText({ kind, value: bound }, source))}`
      : `${attribute}: ${value}`;
  return t.cause({ having, share: percent(share), others: percent(otherShare) });
}

function timeText(extra: number): string {
  if (Math.abs(extra) < 1000) return t.sameTime;
  return (extra > 0 ? t.longer : t.shorter)({ time: duration(Math.abs(extra)) });
}

export function Deviations({ report, showCases }: { report: Conformance; showCases: ShowCases }) {
  const { source } = useAnalysis().scope;
  return (
    <Section title={t.deviations}>
      {report.deviations.length === 0 ? (
        <NoRows>{report.unknown > 0 ? t.noneFound : t.allFit}</NoRows>
      ) : (
        <Rows>
          {report.deviations.map(({ kind, name, cases, extraTime, causes }) => (
            <li key={`${kind} ${name}`} className="flex items-start gap-3 px-3 py-2.5 text-[13px] tabular-nums">
              <div className="flex min-w-0 flex-1 flex-col items-start gap-0.5 wrap-anywhere">
                <button
                  type="button"
                  className="text-left font-medium text-accent hover:underline"
                  title={filters.showCases}
                  onClick={() => showCases(kind, name)}
                >
                  {t[kind]({ name })}
                </button>
                {[
                  ...(extraTime === undefined ? [] : [timeText(extraTime)]),
                  ...causes.map((cause) => causeText(cause, source)),
                ].map((text) => (
                  <p key={text} className="text-xs text-muted">
                    {text}
                  </p>
                ))}
              </div>
              <Share count={cases} of={report.cases} />
            </li>
          ))}
        </Rows>
      )}
    </Section>
  );
}

/** Each as it went, with what the diagram expected in between. */
export function DeviatingVariants({ variants }: Pick<Conformance, 'variants'>) {
  const { addFilter } = useAnalysis();
  if (variants.length === 0) return null;
  return (
    <Section title={t.howTheyWent}>
      <Rows>
        {variants.map(({ key, cases, steps, isOpen }, place) => (
          <li key={place} className="flex items-start gap-3 px-3 py-2">
            <p className="flex min-w-0 flex-1 flex-wrap items-center gap-1 pt-1 text-xs">
              {steps.map(({ name, deviation, isMissing }, index) => (
                <Fragment key={index}>
                  {index > 0 && <span className="text-muted">→</span>}
                  <span
                    className={cn(
                      'rounded-sm border px-1.5 py-0.5 wrap-anywhere',
                      deviation ? 'border-danger/50' : 'border-transparent bg-hover',
                      isMissing && 'border-dashed text-muted',
                    )}
                  >
                    {name}
                    {deviation && (
                      <span className="text-danger">
                        {' '}
                        · {isMissing && deviation === 'order' ? t.expectedHere : t[`${deviation}Mark`]}
                      </span>
                    )}
                  </span>
                </Fragment>
              ))}
              {isOpen && <span className="text-muted">→ …</span>}
            </p>
            <Button
              size="small"
              variant="ghost"
              title={filters.showCases}
              onClick={() => addFilter({ by: 'variant', values: [key] }, { show: 'cases' })}
            >
              {mining.caseCount({ count: cases })}
            </Button>
          </li>
        ))}
      </Rows>
    </Section>
  );
}
