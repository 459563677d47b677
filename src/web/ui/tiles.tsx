import type { ReactNode } from 'react';

/** Figures side by side. */
export function Tiles({ tiles }: { tiles: ReactNode[][] }) {
  return (
    <dl className="flex flex-wrap gap-2">
      {tiles.map(([label, value], index) => (
        <div key={index} className="min-w-0 flex-1 basis-32 rounded-lg border bg-card px-3 py-2">
          <dt className="text-xs wrap-anywhere text-muted">{label}</dt>
          <dd className="text-lg font-semibold wrap-anywhere tabular-nums">{value}</dd>
        </div>
      ))}
    </dl>
  );
}
