import { useQuery } from '@tanstack/react-query';
import { Hourglass } from 'lucide-react';
import type { Forecast } from '../../../contract/automation/forecast.ts';
import type { RunDetail } from '../../../contract/automation/runs.ts';
import { t } from '../../i18n/forecast.ts';
import { duration } from '../../i18n/format.ts';
import { apiQuery } from '../../platform/api.ts';

const REFRESH_MS = 60_000;

/** In a few words, as for a table. */
export function forecastText(forecast: Forecast | undefined): string {
  if (!forecast) return t.unknown;
  return forecast.isLate ? t.late : t.about({ time: duration(forecast.median) });
}

function sentenceOf(forecast: Forecast | undefined): string {
  if (!forecast) return t.unknownText;
  const times = { median: duration(forecast.median), p80: duration(forecast.p80) };
  return forecast.isLate ? t.lateText(times) : t.remains(times);
}

export function InstanceForecast({ run: { id, status, visits } }: { run: RunDetail }) {
  const asked = apiQuery('GET /api/process/forecast', { runId: id });
  const moves = visits.length + visits.filter(({ endedAt }) => endedAt).length;
  const { data } = useQuery({
    ...asked,
    queryKey: [...asked.queryKey, moves],
    enabled: status === 'running',
    staleTime: 0,
    refetchInterval: REFRESH_MS,
    placeholderData: (earlier) => earlier,
  });
  if (status !== 'running' || !data) return null;
  return (
    <p role="note" aria-label={t.forecast} className="flex gap-2 text-[13px] text-muted">
      <Hourglass className="mt-0.5" />
      {sentenceOf(data.forecast)}
    </p>
  );
}
