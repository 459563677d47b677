import { percent } from '../../i18n/format.ts';
import { t } from '../../i18n/mining.ts';
import { Approvals, Offer } from './offers.tsx';
import { ProcessMap } from './process-map.tsx';
import { StepTable, TimeSplit } from './times.tsx';
import type { TabProps } from './use-analysis.ts';

export function OverviewTab(props: TabProps) {
  const { scope, mined } = props;
  const { steps, flows, approvals } = mined;
  const hasTimes = mined.timing !== 'none';
  const [worst] = steps.toSorted((a, b) => b.heat - a.heat);
  return (
    <>
      <section aria-label={t.map} className="flex flex-col gap-2">
        {worst && worst.heat > 0 && (
          <p className="text-[13px] text-muted">{t.bottleneck({ name: worst.name, share: percent(worst.heat) })}</p>
        )}
        <ProcessMap {...props} />
      </section>
      {flows[0] && <Offer source={scope.source} flow={flows[0]} />}
      {hasTimes && <TimeSplit mined={mined} />}
      {approvals.length > 0 && <Approvals approvals={approvals} />}
      <StepTable steps={steps} hasTimes={hasTimes} />
    </>
  );
}
