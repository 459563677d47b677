import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import { useState } from 'react';
import { settingInWords } from '../../../contract/admin/audit-words.ts';
import type { AuditEntry } from '../../../contract/platform/audit.ts';
import { t as common } from '../../i18n/common.ts';
import { dateAndTime } from '../../i18n/format.ts';
import { t } from '../../i18n/people.ts';
import { t as shell } from '../../i18n/shell.ts';
import { apiQuery, apiUrl } from '../../platform/api.ts';
import { download } from '../../platform/download.ts';
import { currentLanguage } from '../../platform/language.ts';
import { Button } from '../../ui/button.tsx';
import { Choice } from '../../ui/choice.tsx';
import { cn } from '../../ui/cn.ts';
import { NoRows, Rows } from '../../ui/page.tsx';
import { Loaded } from '../../ui/states.tsx';

const PAGE = 100;
const MOST = 5000;
const TONES: Partial<Record<AuditEntry['action'], string>> = {
  allowed: 'text-good',
  merged: 'text-good',
  denied: 'text-danger',
  removed: 'text-danger',
};

/** Roles and rights are stored by their names in the API. */
const inWords = (detail: string) =>
  detail
    .replace(/(?<=^|: )(viewer|member|developer|admin|view|propose|edit|own|none)$/, (word) => t[word as 'view'])
    .replace(/^\*(?=:)/, t.everyone);

function describe(entry: AuditEntry): { subject: string; detail: string } {
  const { action, subject, detail } = entry;
  if (action === 'changed') return settingInWords(entry, currentLanguage());
  if (/^(invited|roleChanged|shared)$/.test(action)) return { subject, detail: inWords(detail) };
  return { subject, detail: detail.replace(/alwaysAllow$/, t.forGood) };
}

export function AuditLog() {
  const [person, setPerson] = useState('');
  const [limit, setLimit] = useState(PAGE);
  const people = (useQuery(apiQuery('GET /api/people')).data ?? []).map(({ id, name }) => ({
    value: id,
    label: name || shell.owner,
  }));
  const query = useQuery({
    ...apiQuery('GET /api/audit', { person: person || undefined, limit }),
    placeholderData: keepPreviousData,
  });
  return (
    <section aria-label={t.audit} className="flex flex-col gap-2">
      <div className="flex justify-between gap-2">
        <Choice
          label={t.person}
          value={person}
          choices={[{ value: '', label: t.everyone }, ...people]}
          onChange={setPerson}
        />
        <Button size="small" onClick={() => download(apiUrl('GET /api/audit/export'))}>
          <Download className="size-3.5" />
          {t.downloadCsv}
        </Button>
      </div>
      <Loaded query={query}>
        {(entries) => (
          <>
            {entries.length === 0 ? (
              <NoRows>{t.noAudit}</NoRows>
            ) : (
              <Rows>
                {entries.map((entry) => (
                  <Entry
                    key={entry.id}
                    entry={entry}
                    name={people.find(({ value }) => value === entry.person)?.label}
                  />
                ))}
              </Rows>
            )}
            {entries.length === limit && limit < MOST && (
              <Button className="self-center" onClick={() => setLimit(Math.min(limit * 4, MOST))}>
                {common.showMore}
              </Button>
            )}
          </>
        )}
      </Loaded>
    </section>
  );
}

function Entry({ entry, name }: { entry: AuditEntry; name?: string }) {
  const [{ action, time }, { subject, detail }] = [entry, describe(entry)];
  return (
    <li className="px-3 py-2 text-[13px]">
      <p className="flex flex-wrap items-baseline gap-x-1.5">
        <span className="font-medium">{name}</span>
        <span className={cn('flex-1', TONES[action] ?? 'text-muted')}>
          {t[action === 'invited' ? 'didInvite' : action]}
        </span>
        <span className="text-xs text-muted">{dateAndTime(time)}</span>
      </p>
      <p title={subject} className="line-clamp-3 wrap-anywhere">
        {subject}
      </p>
      {detail && <p className="line-clamp-3 text-xs wrap-anywhere text-muted">{detail}</p>}
    </li>
  );
}
