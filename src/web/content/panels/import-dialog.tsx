import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useId, useState } from 'react';
import { type Panel, formOf } from '../../../contract/content/panels.ts';
import type { TableAnswers } from '../../../contract/content/tables.ts';
import { t as common } from '../../i18n/common.ts';
import { t } from '../../i18n/panels.ts';
import { api, sendFile } from '../../platform/api.ts';
import { Button } from '../../ui/button.tsx';
import { ChoiceField } from '../../ui/choice.tsx';
import { Dialog, closeDialog } from '../../ui/dialog.tsx';
import { Form } from '../../ui/form.tsx';
import { Loaded } from '../../ui/states.tsx';
import { offerUndo } from '../../ui/undo.ts';
import { TablePreview } from '../tables/index.ts';

/** Shows how a file would be read, and adds its rows once nothing is in doubt. */
export function ImportDialog({ panel, file }: { panel: Panel; file: File }) {
  const [{ id }, form] = [panel, formOf(panel)];
  const [answers, setAnswers] = useState<TableAnswers>({});
  const [chosen, setChosen] = useState<string[]>();
  const [isChoosing, setChoosing] = useState(false);
  const input = { id, name: file.name, ...answers, columns: chosen?.join('\n') };
  const query = useQuery({
    queryKey: ['POST /api/panel/import/preview', useId(), input],
    queryFn: () => sendFile('POST /api/panel/import/preview', file, input),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const count = query.data?.preview.fault || query.isPlaceholderData ? 0 : query.data?.preview.rows;

  async function add() {
    const { added } = await sendFile('POST /api/panel/import', file, input);
    offerUndo(t.imported({ count: added.length }), () => api('POST /api/panel/rows', { id, remove: added }));
    closeDialog();
  }
  function answer(given: TableAnswers) {
    // Another sheet or encoding has other headings.
    if (given.sheet !== answers.sheet || given.encoding !== answers.encoding) setChosen(undefined);
    setAnswers(given);
  }
  const actions = (
    <>
      <Button onClick={closeDialog}>{common.cancel}</Button>
      <Button type="submit" variant="primary" disabled={!count}>
        {count === undefined || query.data?.preview.fault ? t.import : t.addRows({ count })}
      </Button>
    </>
  );
  return (
    <Dialog title={file.name} className="max-w-2xl">
      <Form onSubmit={add} actions={actions}>
        <Loaded query={query}>
          {({ preview, columns }) => (
            <>
              <TablePreview
                preview={preview}
                answers={answers}
                onAnswers={answer}
                uses={Object.fromEntries(form.map(({ name }, index) => [columns[index], name]))}
              />
              {columns.length > 0 && (isChoosing || chosen || !preview.columns.some(({ isUsed }) => isUsed)) ? (
                <fieldset aria-label={t.chooseColumns} className="flex flex-wrap gap-3">
                  {form.map(({ name }, index) => (
                    <ChoiceField
                      key={name}
                      label={name}
                      value={columns[index] ?? ''}
                      choices={[
                        { value: '', label: t.noColumn },
                        ...preview.columns.map((column) => ({ value: column.name, label: column.name })),
                      ]}
                      onChange={(column) => setChosen((chosen ?? columns).with(index, column))}
                    />
                  ))}
                </fieldset>
              ) : (
                columns.length > 0 && (
                  <Button size="small" className="self-start" onClick={() => setChoosing(true)}>
                    {t.chooseColumns}
                  </Button>
                )
              )}
            </>
          )}
        </Loaded>
      </Form>
    </Dialog>
  );
}
