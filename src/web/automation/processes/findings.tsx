import { CircleAlert, Info } from 'lucide-react';
import type { ProcessCheck } from '../../../contract/automation/processes.ts';
import { t as words } from '../../i18n/bpmn-properties.ts';
import { t } from '../../i18n/processes.ts';
import { Notice } from '../../ui/notice.tsx';

/** More notes than this are folded, so that they do not push the instances out of sight. */
const MOST_SHOWN = 3;

interface Props extends Pick<ProcessCheck, 'unsupported' | 'notes'> {
  /** Makes each element's name a button. */
  onPick?(id: string): void;
}

function List({ found, onPick }: { found: ProcessCheck['notes'] } & Pick<Props, 'onPick'>) {
  return (
    <ul className="mt-1 flex list-disc flex-col gap-1 pl-4">
      {found.map(({ id, label, reason }, place) => (
        <li key={place}>
          {onPick ? (
            <button type="button" className="text-left font-medium underline" onClick={() => onPick(id)}>
              {label}
            </button>
          ) : (
            <b className="font-medium">{label}</b>
          )}
          {' – '}
          {reason}
        </li>
      ))}
    </ul>
  );
}

/** What the check of a process found. */
export function Findings({ unsupported, notes, onPick }: Props) {
  return (
    <>
      {unsupported.length > 0 && (
        <Notice icon={CircleAlert} tone="danger">
          {t.cannotStart}
          <List found={unsupported} onPick={onPick} />
        </Notice>
      )}
      {notes.length > 0 && (
        <Notice icon={Info}>
          <details open={notes.length <= MOST_SHOWN}>
            <summary className="cursor-pointer">{words.goodToKnow({ number: notes.length })}</summary>
            <List found={notes} onPick={onPick} />
          </details>
        </Notice>
      )}
    </>
  );
}
