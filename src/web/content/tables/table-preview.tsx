import { CircleAlert, Info } from 'lucide-react';
import type {
  TableAnswers,
  TableColumn,
  TableNote,
  TablePreview as Preview,
} from '../../../contract/content/tables.ts';
import { t } from '../../i18n/tables.ts';
import { ChoiceField } from '../../ui/choice.tsx';
import { cn } from '../../ui/cn.ts';
import { Notice } from '../../ui/notice.tsx';
import { Table } from '../../ui/table.tsx';
import { KeepRows } from './keep-rows.tsx';
import { Questions } from './questions.tsx';
import { encodingName, exampleText } from './texts.ts';

const LEGACY_ENCODINGS = ['cp949', 'shift_jis', 'gb18030', 'big5', 'windows-1252'];

interface Props {
  preview: Preview;
  answers: TableAnswers;
  /** The caller then gets a new preview, and keeps showing this one meanwhile. */
  onAnswers(answers: TableAnswers): void;
  /** What a column is used for, by its name, where that is not plain from the name. */
  uses?: Record<string, string>;
}

/** How each column of a file was read and what was left out, with the questions that only a person can settle. */
export function TablePreview({ preview, answers, onAnswers, uses = {} }: Props) {
  const { columns, notes, question, fault, sheet, sheets, encoding = answers.encoding } = preview;
  const shown = columns.filter(({ heading, examples }) => heading || examples.length > 0);
  const head = [t.column, t.readAs, t.examples].map((label) => (
    <th key={label} className="text-left">
      {label}
    </th>
  ));
  return (
    <div className="flex min-w-0 flex-col gap-3">
      <Questions open={question} answers={answers} onAnswers={onAnswers} />
      {fault && (
        <Notice icon={CircleAlert} tone="danger">
          {fault}
        </Notice>
      )}
      {sheet && sheets.length > 1 && (
        <ChoiceField
          label={t.sheet}
          value={sheet}
          choices={sheets.map((value) => ({ value, label: value }))}
          onChange={(value) => onAnswers({ sheet: value })}
        />
      )}
      {encoding && LEGACY_ENCODINGS.includes(encoding) && (
        <ChoiceField
          label={t.encoding}
          value={encoding}
          choices={LEGACY_ENCODINGS.map((value) => ({ value, label: encodingName(value) }))}
          onChange={(value) => onAnswers({ ...answers, encoding: value as TableAnswers['encoding'] })}
        />
      )}
      {shown.length > 0 && (
        <Table head={head}>
          {shown.map((column) => (
            <ColumnRow
              key={column.name}
              column={column}
              use={Object.hasOwn(uses, column.name) ? uses[column.name] : undefined}
              isLeftOut={!column.isUsed && shown.some(({ isUsed }) => isUsed)}
            />
          ))}
        </Table>
      )}
      {notes.length > 0 && (
        <Notice icon={Info}>
          <ul className="flex flex-col gap-1">
            {notes.map((note) => (
              <li key={note.what + note.column}>
                {t[`${note.what}Note`]({ column: note.column ?? '', count: note.count })}{' '}
                <span className="text-muted">{examplesOf(note)}</span>
              </li>
            ))}
          </ul>
          <KeepRows notes={notes} answers={answers} onAnswers={onAnswers} />
        </Notice>
      )}
    </div>
  );
}

function examplesOf({ examples, count }: TableNote): string {
  const texts = examples.slice(0, 5).map(({ line, text }) => (line ? t.inRow({ line: String(line), text }) : text));
  return texts.join(' · ') + (count > texts.length ? ' …' : '');
}

function ColumnRow({ column, use, isLeftOut }: { column: TableColumn; use?: string; isLeftOut: boolean }) {
  const { name, heading, kind, unit, examples } = column;
  return (
    <tr className={cn(isLeftOut && 'text-muted')}>
      <td className="max-w-48 truncate">
        {heading ? name : t.noHeading({ name })}
        {use && use !== name && <span className="text-muted"> → {use}</span>}
      </td>
      <td className={cn(isLeftOut && 'text-warn')}>{isLeftOut ? t.leftOut : t[kind] + (unit ? ` (${unit})` : '')}</td>
      <td className="max-w-96 truncate" title={examples.map(({ written }) => written).join(' · ')}>
        {examples.map((example) => exampleText(column, example)).join(' · ')}
      </td>
    </tr>
  );
}
