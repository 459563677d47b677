import type { ReactNode } from 'react';
import { cn } from './cn.ts';

/** Scrolls sideways on a narrow screen. */
export function Table({ head, className, children }: { head: ReactNode; className?: string; children: ReactNode }) {
  return (
    <div tabIndex={0} className="relative overflow-x-auto rounded-lg border bg-card">
      <table
        className={cn(
          'w-full text-[13px] whitespace-nowrap tabular-nums [&_:is(td,th)]:px-3 [&_:is(td,th)]:py-1.5 [&_th]:font-normal',
          className,
        )}
      >
        <thead className="border-b text-xs text-muted">
          <tr>{head}</tr>
        </thead>
        <tbody className="divide-y">{children}</tbody>
      </table>
    </div>
  );
}
