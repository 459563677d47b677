import type { ModdleElement } from 'bpmn-js/lib/model/Types.js';
import { is } from 'bpmn-js/lib/util/ModelUtil.js';
import { useId, useRef } from 'react';
import { EVENT_KINDS } from '../../i18n/bpmn-editor.ts';
import { t } from '../../i18n/bpmn-properties.ts';
import { currentLanguage } from '../../platform/language.ts';
import { Checkbox } from '../../ui/checkbox.tsx';
import { ChoiceField } from '../../ui/choice.tsx';
import { Field } from '../../ui/input.tsx';
import type { Edit } from './element-edit.ts';
import { TimerFields } from './timer-fields.tsx';

type Kind = keyof typeof EVENT_KINDS;

/** What BPMN allows in each place. */
const KINDS: Record<string, Kind[]> = {
  'bpmn:StartEvent': ['None', 'Message', 'Timer', 'Conditional', 'Signal'],
  'bpmn:IntermediateCatchEvent': ['Message', 'Timer', 'Conditional', 'Signal', 'Link'],
  'bpmn:IntermediateThrowEvent': ['None', 'Message', 'Signal', 'Escalation', 'Compensate', 'Link'],
  'bpmn:BoundaryEvent': ['Timer', 'Message', 'Signal', 'Conditional', 'Error', 'Escalation', 'Compensate'],
  'bpmn:EndEvent': ['None', 'Message', 'Signal', 'Error', 'Escalation', 'Compensate', 'Terminate'],
};
const SUBJECTS = { Message: undefined, Signal: undefined, Error: 'errorCode', Escalation: 'escalationCode' } as const;
const ALWAYS_INTERRUPTS = new Set<Kind>(['Error', 'Cancel', 'Compensate']);

/** The name by which a sender and a receiver find each other. `holder` refers to it. */
export function SubjectField({
  edit,
  holder,
  kind,
}: {
  edit: Edit;
  holder: ModdleElement;
  kind: keyof typeof SUBJECTS;
}) {
  const list = useId();
  const made = useRef<ModdleElement>(undefined);
  const [property, code] = [`${kind.toLowerCase()}Ref`, SUBJECTS[kind]];
  const nameOf = (subject?: ModdleElement): string => (code && subject?.[code]) || subject?.name || '';
  const roots: ModdleElement[] = edit.definitions.rootElements;
  const others = roots.filter((root) => is(root, `bpmn:${kind}`) && root !== holder[property]);

  function rename(name: string) {
    const properties = { name, ...(code && { [code]: name }) };
    // One that was there before may be another element's too, and keeps its name.
    if (made.current && roots.includes(made.current)) edit.set(properties, made.current);
    else {
      made.current = Object.assign(edit.create(kind, properties), { $parent: edit.definitions });
      edit.set({ rootElements: [...roots, made.current] }, edit.definitions);
    }
    const subject = name ? made.current : undefined;
    if (holder[property] !== subject) edit.set({ [property]: subject }, holder);
  }
  return (
    <>
      <Field
        label={t[`nameOf${kind}`]}
        list={list}
        value={nameOf(holder[property])}
        onChange={({ target }) => rename(target.value)}
      />
      <datalist id={list}>
        {[...new Set(others.map(nameOf))].filter(Boolean).map((name) => (
          <option key={name}>{name}</option>
        ))}
      </datalist>
    </>
  );
}

export function EventFields({ edit }: { edit: Edit }) {
  const { own, element } = edit;
  const definition: ModdleElement | undefined = own.eventDefinitions?.[0];
  const kind = (/:(\w+)EventDefinition/.exec(definition?.$type ?? '')?.[1] ?? 'None') as Kind;
  const isTrigger = is(own, 'bpmn:StartEvent') && own.$parent?.triggeredByEvent;
  const isBoundary = is(own, 'bpmn:BoundaryEvent');
  const flag = isBoundary ? 'cancelActivity' : 'isInterrupting';
  const kinds = new Set([...(KINDS[isTrigger ? 'bpmn:BoundaryEvent' : own.$type] ?? []), kind]);
  // The palette makes a throwing event, and most people who draw one want to wait.
  const mayWait = own.$type === 'bpmn:IntermediateThrowEvent';
  if (mayWait) kinds.add('Timer');

  function become(next: string) {
    edit.replace({
      type: mayWait && next === 'Timer' ? 'bpmn:IntermediateCatchEvent' : element.type,
      eventDefinitionType: next === 'None' ? undefined : `bpmn:${next}EventDefinition`,
      ...((isBoundary || isTrigger) && { [flag]: ALWAYS_INTERRUPTS.has(next as Kind) || own[flag] }),
    });
  }
  return (
    <>
      <ChoiceField
        label={is(own, 'bpmn:CatchEvent') ? t.waitsFor : t.causes}
        value={kind}
        choices={[...kinds].map((value) => ({ value, label: EVENT_KINDS[value][currentLanguage()] }))}
        onChange={become}
      />
      {(isBoundary || isTrigger) && !ALWAYS_INTERRUPTS.has(kind) && (
        <Checkbox
          label={isBoundary ? t.stopsStep : t.stopsRest}
          isOn={own[flag]}
          onChange={async (isOn) => edit.set({ [flag]: isOn })}
        />
      )}
      {definition && <DefinitionFields key={kind} {...{ edit, definition, kind }} mayRepeat={own[flag] === false} />}
    </>
  );
}

function DefinitionFields(props: { edit: Edit; definition: ModdleElement; kind: Kind; mayRepeat: boolean }) {
  const { edit, definition, kind, mayRepeat } = props;
  if (kind === 'Timer') return <TimerFields edit={edit} timer={definition} mayRepeat={mayRepeat} />;
  if (kind === 'Conditional')
    return (
      <Field label={t.condition} placeholder={t.conditionExample} {...edit.boundExpression(definition, 'condition')} />
    );
  if (kind === 'Link')
    return <Field label={t.nameOfLink} {...edit.bound(definition.name, (name) => ({ name }), definition)} />;
  if (!(kind in SUBJECTS)) return null;
  return (
    <>
      <SubjectField edit={edit} holder={definition} kind={kind as keyof typeof SUBJECTS} />
      <p className="-mt-2 text-xs text-muted">{t.pairsByName}</p>
    </>
  );
}
