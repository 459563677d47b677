import type { ReactNode } from 'react';
import { cn } from './cn.ts';

/** A scrolling column of sections. */
export function Page({ isWide, children }: { isWide?: boolean; children: ReactNode }) {
  return (
    <div className="min-h-0 flex-1 overflow-y-auto">
      <div className={cn('mx-auto flex min-h-full flex-col gap-7 px-4 py-6', isWide ? 'max-w-5xl' : 'max-w-3xl')}>
        {children}
      </div>
    </div>
  );
}

export function Section({ title, action, children }: { title: string; action?: ReactNode; children: ReactNode }) {
  return (
    <section aria-label={title} className="flex flex-col gap-2">
      <div className="flex min-h-7 items-center justify-between gap-2">
        <h2 className="font-semibold">{title}</h2>
        {action}
      </div>
      {children}
    </section>
  );
}

export function Rows({ children }: { children: ReactNode }) {
  return <ul className="divide-y overflow-hidden rounded-lg border bg-card">{children}</ul>;
}

export function Row({ title, detail, children }: { title: ReactNode; detail?: ReactNode; children?: ReactNode }) {
  return (
    <li className="flex flex-wrap items-center gap-x-3 gap-y-2 px-3 py-2.5">
      <div className="min-w-0 flex-1 basis-36">
        <div className="truncate">{title}</div>
        {detail && <div className="text-xs wrap-anywhere text-muted">{detail}</div>}
      </div>
      {children}
    </li>
  );
}

export function NoRows({ children }: { children: ReactNode }) {
  return <p className="rounded-lg border border-dashed px-3 py-4 text-center text-[13px] text-muted">{children}</p>;
}
