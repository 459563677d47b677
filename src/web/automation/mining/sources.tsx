import { useQuery } from '@tanstack/react-query';
import { Link, useNavigate } from '@tanstack/react-router';
import { Bot, FileClock, Users, Workflow } from 'lucide-react';
import type { Source } from '../../../contract/automation/mining.ts';
import { t } from '../../i18n/mining.ts';
import { apiQuery, sendFile } from '../../platform/api.ts';
import { can } from '../../platform/role.ts';
import { FileButton } from '../../ui/file-button.tsx';
import { NoRows, Rows, Section } from '../../ui/page.tsx';

const ICONS = { tools: Bot, handovers: Users, workflow: Workflow, log: FileClock };

export function Sources() {
  const navigate = useNavigate();
  const { data = [] } = useQuery({ ...apiQuery('GET /api/mining/sources'), staleTime: 0 });
  const sources: Source[] = [
    ...(can('developer')
      ? [
          { source: 'tools', name: t.tools },
          { source: 'handovers', name: t.handovers },
        ]
      : []),
    ...data,
  ];
  const importLog = (file: File) =>
    sendFile('POST /api/mining/log', file, { name: file.name }).then(({ source }) =>
      navigate({ to: '/analysis', search: { source } }),
    );
  return (
    <Section
      title={t.ownWork}
      action={<FileButton label={t.importLog} accept=".csv,.tsv,.txt,.xlsx,.xes,.gz" onFile={importLog} />}
    >
      {sources.length === 0 && <NoRows>{t.noLogs}</NoRows>}
      {sources.length > 0 && (
        <Rows>
          {sources.map(({ source, name, cases }) => {
            const Icon = ICONS[source.split(':')[0] as keyof typeof ICONS];
            return (
              <li key={source}>
                <Link to="/analysis" search={{ source }} className="flex items-center gap-3 px-3 py-2.5 hover:bg-panel">
                  <Icon className="text-muted" />
                  <span className="min-w-0 flex-1 truncate">{name}</span>
                  {cases !== undefined && <span className="text-xs text-muted">{t.caseCount({ count: cases })}</span>}
                </Link>
              </li>
            );
          })}
        </Rows>
      )}
    </Section>
  );
}
