import type { Choices } from '../../../contract/automation/mining-views.ts';
import { t } from '../../i18n/mining-cases.ts';
import { t as filters } from '../../i18n/mining-filters.ts';
import { t as mining } from '../../i18n/mining.ts';
import { Choice } from '../../ui/choice.tsx';
import { Table } from '../../ui/table.tsx';
import { rangeText, timeOrDash, valueText } from './figures.ts';
import { CELL_BUTTON, Paged, SearchField, Share, useOffset } from './lists.tsx';
import { type TabProps, useAnalysis, useAnswer } from './use-analysis.ts';

export function AttributesTab(props: TabProps) {
  const { view, change } = useAnalysis();
  const all = props.choices?.attributes ?? [];
  const attribute = all.find(({ name }) => name === view.attribute) ?? all[0];
  return (
    attribute && (
      <section aria-label={t.attributes} className="flex flex-col gap-2">
        <div className="flex flex-wrap items-center gap-2">
          <Choice
            label={filters.attribute}
            value={attribute.name}
            choices={all.map(({ name }) => ({ value: name, label: name }))}
            onChange={(name) => change({ attribute: name, q: undefined })}
          />
          {attribute.kind === 'text' && <SearchField label={filters.search} />}
        </div>
        <Values key={attribute.name} {...props} {...attribute} />
        <p className="text-xs text-muted">{t.valuesText}</p>
      </section>
    )
  );
}

function Values({ scope, mined, name, kind }: TabProps & Choices['attributes'][number]) {
  const { view, addFilter } = useAnalysis();
  const query = useAnswer('GET /api/mining/values', { ...scope, name, q: view.q, offset: useOffset() });
  const hasTimes = mined.timing !== 'none';
  const head = [t.value, mining.cases, ...(hasTimes ? [mining.leadTime] : [])].map((title) => (
    <th key={title}>{title}</th>
  ));
  return (
    <Paged query={query}>
      {(rows) => (
        <Table className="text-right [&_tr>:first-child]:text-left" head={head}>
          {rows.map(({ value, min, max, cases, median }) => (
            <tr key={value ?? min}>
              <th>
                <button
                  type="button"
                  className={CELL_BUTTON}
                  onClick={() =>
                    addFilter({ by: 'attribute', name, ...(value === undefined ? { min, max } : { values: [value] }) })
                  }
                >
                  {value === undefined
                    ? rangeText({ min, max }, (end) => valueText({ kind, value: end }, scope.source))
                    : value || filters.none}
                </button>
              </th>
              <td>
                <Share count={cases} of={mined.cases} />
              </td>
              {hasTimes && <td>{timeOrDash(median)}</td>}
            </tr>
          ))}
        </Table>
      )}
    </Paged>
  );
}
