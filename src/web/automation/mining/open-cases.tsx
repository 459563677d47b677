import { Hourglass } from 'lucide-react';
import { useState } from 'react';
import type { Choices } from '../../../contract/automation/mining-views.ts';
import type { Mined } from '../../../contract/automation/mining.ts';
import { duration } from '../../i18n/format.ts';
import { t } from '../../i18n/mining-cases.ts';
import { t as filters } from '../../i18n/mining-filters.ts';
import { showError } from '../../platform/api.ts';
import { Button } from '../../ui/button.tsx';
import { FormDialog, closeDialog } from '../../ui/dialog.tsx';
import { Notice } from '../../ui/notice.tsx';
import { ActivityList } from './check-list.tsx';
import { useAnalysis } from './use-analysis.ts';

const NAMED_ENDINGS = 8;

interface DialogProps {
  activities: Choices['activities'];
  open: Mined['open'];
  onDone(endings: string[] | undefined): Promise<unknown>;
}

export function EndingsDialog({ activities, open, onDone }: DialogProps) {
  const [chosen, setChosen] = useState(open.endings ?? []);
  return (
    <FormDialog title={t.endings} description={t.endingsText} action={filters.apply} onSubmit={() => onDone(chosen)}>
      <ActivityList label={t.endings} activities={activities} chosen={chosen} onChange={setChosen} />
      {open.areEndingsChosen && (
        <Button size="small" className="self-start" onClick={() => onDone(undefined).then(closeDialog, showError)}>
          {t.guessEndings}
        </Button>
      )}
    </FormDialog>
  );
}

/** How many cases are open, and how that was judged. */
export function OpenCases({
  mined,
  choices,
  chooseEndings,
}: {
  mined: Mined;
  choices?: Choices;
  /** Absent for Madang's own cases, of which it knows when they end. */
  chooseEndings?(): void;
}) {
  const { addFilter } = useAnalysis();
  const { open } = mined;
  if (open.cases + open.inDoubt === 0 && !open.areEndingsChosen) return null;
  const endings = open.endings?.map((id) => choices?.activities.find((activity) => activity.id === id)?.name ?? id);
  const names =
    endings && [...endings.slice(0, NAMED_ENDINGS), ...(endings.length > NAMED_ENDINGS ? ['…'] : [])].join(', ');
  const reasons = [
    open.cases > open.midway && t.underWay({ count: open.cases - open.midway }),
    open.midway > 0 && (open.areEndingsChosen ? t.noEnding : t.midway)({ count: open.midway }),
    (open.midway > 0 || open.areEndingsChosen) && (names ? t.endingsAre({ names }) : t.anyEnding),
    open.medianWithMidway !== undefined && t.withMidway({ time: duration(open.medianWithMidway) }),
    open.inDoubt > 0 && t.inDoubt({ count: open.inDoubt }),
  ];
  const actions = (
    <>
      {chooseEndings && (
        <Button size="small" onClick={chooseEndings}>
          {t.endings}
        </Button>
      )}
      {open.cases > 0 && (
        <Button size="small" onClick={() => addFilter({ by: 'open' }, { show: 'cases', q: undefined })}>
          {filters.showCases}
        </Button>
      )}
    </>
  );
  return (
    <Notice icon={Hourglass} actions={actions}>
      {open.cases > 0 && (mined.timing === 'none' ? t.stillOpen : t.leftOut)({ count: open.cases })}
      <p className="text-xs leading-5 text-muted">{reasons.filter(Boolean).join(' ')}</p>
    </Notice>
  );
}
