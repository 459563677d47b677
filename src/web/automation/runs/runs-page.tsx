import { Link, useNavigate, useSearch } from '@tanstack/react-router';
import { Plus, Workflow } from 'lucide-react';
import { useState } from 'react';
import { t as common } from '../../i18n/common.ts';
import { t } from '../../i18n/runs.ts';
import { t as shell } from '../../i18n/shell.ts';
import { t as workflows } from '../../i18n/workflows.ts';
import { can } from '../../platform/role.ts';
import { Button } from '../../ui/button.tsx';
import { Page, Section } from '../../ui/page.tsx';
import { Segments } from '../../ui/segments.tsx';
import { Empty, Loaded } from '../../ui/states.tsx';
import { NewRun } from './new-run.tsx';
import { RunRows } from './run-rows.tsx';
import { isActive, useInstances, useRuns } from './runs.ts';
import { RunSlots } from './slots.ts';
import { WorkflowsTab } from './workflows-tab.tsx';

const FIRST_RUNS = 100;
const MOST_RUNS = 1000;

export function RunsPage() {
  const { show = '', workflow, schedule } = useSearch({ from: '/runs' });
  const navigate = useNavigate();
  const choices = [
    { value: '', label: shell.runs },
    { value: 'workflows', label: workflows.workflows },
    { value: 'processes', label: shell.processes },
    { value: 'schedules', label: shell.schedules },
    { value: 'workers', label: shell.workers },
  ].filter(({ value }) => can('developer') || !value.startsWith('work'));
  function body() {
    if (show === 'new') return <NewRun workflow={workflow} />;
    if (show === 'processes') return <RunSlots.ProcessesTab />;
    if (show === 'workers') return <RunSlots.WorkersTab />;
    if (show === 'workflows') return <WorkflowsTab name={workflow} />;
    return show === 'schedules' ? <RunSlots.SchedulesTab id={schedule} /> : <RunList />;
  }
  return (
    <Page>
      <div className="-mb-2 flex flex-wrap items-center justify-between gap-2">
        <Segments
          label={shell.runs}
          value={show === 'new' ? '' : show}
          choices={choices}
          onChange={(value) => void navigate({ to: '/runs', search: { show: value || undefined } })}
        />
        {!show && can('developer') && <NewRunButton />}
      </div>
      {body()}
    </Page>
  );
}

function NewRunButton() {
  return (
    <Button asChild variant="primary">
      <Link to="/runs" search={{ show: 'new' }}>
        <Plus />
        {shell.newRun}
      </Link>
    </Button>
  );
}

function RunList() {
  const [limit, setLimit] = useState<number>();
  const [ofOthers, ofInstances] = [useRuns(limit), useInstances({ limit })];
  const { data: instances = [] } = ofInstances;
  return (
    <Loaded query={ofInstances.data ? ofOthers : ofInstances}>
      {(others) => {
        const runs = [...others, ...instances].toSorted((a, b) => b.createdAt - a.createdAt);
        if (runs.length === 0)
          return <Empty icon={Workflow} title={t.noRuns} text={can('developer') ? t.noRunsText : t.noRunsOfMember} />;
        const groups = [
          { title: t.active, some: runs.filter(isActive) },
          { title: t.ended, some: runs.filter((run) => !isActive(run)) },
        ];
        return (
          <>
            {groups.map(
              ({ title, some }) =>
                some.length > 0 && (
                  <Section key={title} title={title}>
                    <RunRows runs={some} />
                  </Section>
                ),
            )}
            {!limit && [others.length, instances.length].includes(FIRST_RUNS) && (
              <Button onClick={() => setLimit(MOST_RUNS)}>{common.showMore}</Button>
            )}
          </>
        );
      }}
    </Loaded>
  );
}
