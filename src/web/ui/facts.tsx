import type { ReactNode } from 'react';
import { Markdown } from './markdown.tsx';

/** Names with their values. One of several lines is taken as Markdown, as agents write it. */
export function Facts({ facts }: { facts: [name: string, value: ReactNode][] }) {
  return (
    <dl className="grid grid-cols-[fit-content(35%)_minmax(0,1fr)] gap-x-4 gap-y-1.5 text-[13px] wrap-anywhere">
      {facts.map(([name, value], index) => (
        <div key={index} className="contents">
          <dt className="text-muted">{name}</dt>
          <dd>
            {typeof value === 'string' && /\n|\*\*/.test(value) ? (
              <Markdown text={value} className="text-[13px]" />
            ) : (
              value
            )}
          </dd>
        </div>
      ))}
    </dl>
  );
}
