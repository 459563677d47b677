import { create } from 'zustand';
import { dateAndTime, timeAgo } from '../i18n/format.ts';

export const useNow = create(() => Date.now());
setInterval(() => useNow.setState(Date.now()), 30_000);

export function TimeAgo({ time, className }: { time: number; className?: string }) {
  return (
    <time dateTime={new Date(time).toISOString()} title={dateAndTime(time)} className={className}>
      {timeAgo(time, useNow())}
    </time>
  );
}
