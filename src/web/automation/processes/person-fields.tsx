import type { PersonSettings } from '../../../contract/automation/person-steps.ts';
import { t } from '../../i18n/approvals.ts';
import { ChoiceField } from '../../ui/choice.tsx';
import { Field } from '../../ui/input.tsx';

/** Whether a person's step is an approval, when it is due, and its reminders. */
export function PersonFields({
  settings,
  onChange,
}: {
  settings: PersonSettings;
  onChange(changes: PersonSettings): void;
}) {
  const bound = (name: 'due' | 'remindBefore' | 'remindEvery') => ({
    value: settings[name] ?? '',
    onChange: ({ target }: { target: { value: string } }) => onChange({ [name]: target.value || undefined }),
  });
  const choices = [
    { value: '', label: t.byItsWords },
    { value: 'true', label: t.isApproval },
    { value: 'false', label: t.isNoApproval },
  ];
  return (
    <>
      <ChoiceField
        label={t.whoMay}
        value={settings.approval ?? ''}
        choices={choices}
        onChange={(approval) => onChange({ approval: approval || undefined })}
      />
      <Field label={t.dueField} placeholder={t.dueExample} {...bound('due')} />
      {settings.due && <Field label={t.remindBefore} placeholder={t.reminderExample} {...bound('remindBefore')} />}
      <Field label={t.remindEvery} placeholder={t.reminderExample} {...bound('remindEvery')} />
    </>
  );
}
