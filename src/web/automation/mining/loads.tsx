import { TriangleAlert } from 'lucide-react';
import { CONSTRAINT, constraintText } from '../../../contract/automation/constraints.ts';
import type { ScopeQuery } from '../../../contract/automation/mining-filter.ts';
import { percent } from '../../i18n/format.ts';
import { t } from '../../i18n/improvement.ts';
import { t as mining } from '../../i18n/mining.ts';
import { currentLanguage } from '../../platform/language.ts';
import { cn } from '../../ui/cn.ts';
import { Notice } from '../../ui/notice.tsx';
import { NoRows, Section } from '../../ui/page.tsx';
import { Loaded } from '../../ui/states.tsx';
import { Table } from '../../ui/table.tsx';
import { useAnswer } from './use-analysis.ts';

const SHOWN_STEPS = 8;

const rate = (perDay: number | undefined) =>
  perDay?.toLocaleString(currentLanguage(), { maximumSignificantDigits: 3 }) ?? '–';

/** Which step holds the others up. */
export function Loads({ scope, hasWorkTimes }: { scope: ScopeQuery; hasWorkTimes: boolean }) {
  const query = useAnswer('GET /api/mining/loads', scope);
  const limits = { load: percent(CONSTRAINT.load), waiting: percent(CONSTRAINT.waiting) };
  return (
    <Section title={t.constraint}>
      <Loaded query={query}>
        {([worst, ...others]) =>
          worst ? (
            <>
              {worst.isConstraint ? (
                <Notice icon={TriangleAlert} tone="warn">
                  {constraintText(worst, currentLanguage())}
                </Notice>
              ) : (
                <p className="text-[13px] text-muted">{t.noConstraint(limits)}</p>
              )}
              <Table
                className="text-right [&_tr>:first-child]:text-left"
                head={[mining.step, t.load, t.waitingShare, t.arrivals, t.dailyCapacity].map((title) => (
                  <th key={title}>{title}</th>
                ))}
              >
                {[worst, ...others].slice(0, SHOWN_STEPS).map(({ id, name, arrivals, capacity, load, waiting }) => (
                  <tr key={id}>
                    <th className="max-w-64 truncate">{name}</th>
                    <td className={cn((load ?? 0) >= CONSTRAINT.load && 'font-semibold text-warn')}>
                      {load === undefined ? '–' : percent(load)}
                    </td>
                    <td className={cn(waiting >= CONSTRAINT.waiting && 'font-semibold text-warn')}>
                      {percent(waiting)}
                    </td>
                    <td>{rate(arrivals)}</td>
                    <td>{rate(capacity)}</td>
                  </tr>
                ))}
              </Table>
            </>
          ) : (
            <NoRows>{hasWorkTimes ? t.tooFew({ count: CONSTRAINT.cases }) : t.needsWorkTimes}</NoRows>
          )
        }
      </Loaded>
    </Section>
  );
}
