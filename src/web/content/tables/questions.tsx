import { useId, useState } from 'react';
import type { TableAnswers, TableQuestion } from '../../../contract/content/tables.ts';
import { t as common } from '../../i18n/common.ts';
import { t } from '../../i18n/tables.ts';
import { cn } from '../../ui/cn.ts';
import { dayText, encodingName, numberText } from './texts.ts';

type Choice = TableQuestion['choices'][number];

/** What a choice makes of the example, and then the rule behind it. */
function textsOf({ about }: TableQuestion, { value, gives }: Choice): [string, string?] {
  if (about === 'encoding') return [gives, encodingName(value)];
  if (about === 'sheet') return [value, gives];
  if (about === 'cross') return [value === 'yes' ? common.yes : common.no];
  if (about === 'decimal') return [numberText(Number(gives)), value === 'point' ? t.point : t.comma];
  const rule = { dmy: t.dayFirst, mdy: t.monthFirst, first: t.yearFirst, last: t.yearLast }[value];
  return [gives.split(' / ').map(dayText).join(' / '), rule];
}

function titleOf({ about, cell }: TableQuestion): string {
  if (cell) return t.whatIsMeant({ text: cell.text, column: cell.column });
  return about === 'sheet' ? t.whichSheet : t.whichEncoding;
}

interface Props {
  open: TableQuestion | undefined;
  answers: TableAnswers;
  onAnswers(answers: TableAnswers): void;
}

/** The open question, below those that were answered, which can still be changed. */
export function Questions({ open, answers, onAnswers }: Props) {
  const id = useId();
  const [asked, setAsked] = useState<TableQuestion[]>([]);
  if (open && !asked.some(({ about }) => about === open.about)) setAsked([...asked, open]);
  return asked.map((question) => {
    const { about, choices } = question;
    if (answers[about] === undefined && about !== open?.about) return null;
    return (
      <fieldset
        key={about}
        className={cn('min-w-0 rounded-lg border px-3 py-2', about === open?.about && 'border-warn/30 bg-warn/6')}
      >
        <legend className="float-left mb-1 w-full text-[13px] font-medium wrap-anywhere">{titleOf(question)}</legend>
        {choices.map((choice) => {
          const [result, rule] = textsOf(question, choice);
          return (
            <label
              key={choice.value}
              className="clear-left flex items-center gap-2 py-1 text-[13px] pointer-coarse:py-2"
            >
              <input
                type="radio"
                className="shrink-0 accent-accent"
                name={id + about}
                checked={answers[about] === choice.value}
                onChange={() => onAnswers({ ...answers, [about]: choice.value })}
              />
              <span className="min-w-0 wrap-anywhere">
                {result} <span className="ml-1 text-muted">{rule}</span>
              </span>
            </label>
          );
        })}
      </fieldset>
    );
  });
}
