import type { Process } from '../../../contract/automation/processes.ts';
import { t as approvals } from '../../i18n/approvals.ts';
import { t } from '../../i18n/people.ts';
import { api, attempt } from '../../platform/api.ts';
import { Choice } from '../../ui/choice.tsx';
import { Row, Rows, Section } from '../../ui/page.tsx';
import { useNameOf, usePeople } from '../../ui/people.ts';

export function Holders({
  id,
  roles,
  holders,
  mayChange,
}: Pick<Process, 'id' | 'holders'> & { roles: string[]; mayChange: boolean }) {
  const nameOfPerson = useNameOf();
  const able = usePeople().filter(({ role, state }) => state !== 'removed' && role !== 'viewer');
  const choices = [
    { value: '', label: approvals.nobody },
    ...able.map((person) => ({ value: person.id, label: nameOfPerson(person.id) })),
  ];
  return (
    <Section title={t.holders}>
      <Rows>
        {roles.map((role) => {
          const holder = holders.find((each) => each.role === role)?.person;
          const choose = (person: string) =>
            attempt(api('POST /api/process/holder', { id, role, person: person || undefined }));
          return (
            <Row key={role} title={role}>
              {mayChange ? (
                <Choice label={role} value={holder ?? ''} choices={choices} onChange={choose} />
              ) : (
                <span className="text-[13px] text-muted">{holder ? nameOfPerson(holder) : approvals.nobody}</span>
              )}
            </Row>
          );
        })}
      </Rows>
      <p className="text-xs text-muted">{approvals.withoutHolder}</p>
    </Section>
  );
}
