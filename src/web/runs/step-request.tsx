import { UserCheck } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { api } from '../platform/api.ts';

/** The frame of a step that waits for a person. Their first touch is when their work on it begins. */
export function StepRequest({
  requestId,
  title,
  origin,
  children,
}: {
  requestId: string;
  title: string;
  origin?: ReactNode;
  children: ReactNode;
}) {
  const wasTouched = useRef(false);
  function touch() {
    if (!wasTouched.current) api('POST /api/inbox/open', { requestId }).catch(() => (wasTouched.current = false));
    wasTouched.current = true;
  }
  return (
    <section
      aria-label={title}
      className="shrink-0 animate-appear overflow-hidden rounded-lg border border-warn/45 bg-card shadow-sm"
      onPointerDown={touch}
      onFocus={touch}
    >
      <header className="border-b bg-warn/6 px-3 py-2 text-[13px]">
        {origin}
        <h3 className="flex items-center gap-2 font-semibold wrap-anywhere">
          <UserCheck className="text-warn" />
          {title}
        </h3>
      </header>
      {children}
    </section>
  );
}
