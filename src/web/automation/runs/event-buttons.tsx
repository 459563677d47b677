import type { FormRequest } from '../../../contract/automation/processes.ts';
import { t } from '../../i18n/instance.ts';
import { api } from '../../platform/api.ts';
import { Button } from '../../ui/button.tsx';
import { FormDialog, openDialog } from '../../ui/dialog.tsx';

/** The events on a person's step that they may raise instead of doing it, or while they do. */
export function EventButtons({ requestId, events = [] }: { requestId: string; events: FormRequest['events'] }) {
  if (events.length === 0) return null;
  return (
    <div className="flex flex-wrap items-center gap-2 border-t p-3">
      <span className="text-xs text-muted">{t.ifItHappens}</span>
      {events.map(({ id, name, type, interrupts }) => (
        <Button
          key={id}
          className="max-w-full"
          onClick={() =>
            openDialog(
              <FormDialog
                title={t.reportThis({ name: name || t[type] })}
                description={interrupts ? t.interrupts : undefined}
                action={t.report}
                onSubmit={() => api('POST /api/process/raise', { requestId, event: id })}
              />,
            )
          }
        >
          <span className="truncate">{name || t[type]}</span>
        </Button>
      ))}
    </div>
  );
}
