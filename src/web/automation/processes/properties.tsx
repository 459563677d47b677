import { useQuery } from '@tanstack/react-query';
import type { ModdleElement } from 'bpmn-js/lib/model/Types.js';
import type Modeler from 'bpmn-js/lib/Modeler.js';
import { is, isAny } from 'bpmn-js/lib/util/ModelUtil.js';
import { t as words } from '../../i18n/bpmn-properties.ts';
import { t as common } from '../../i18n/common.ts';
import { t } from '../../i18n/processes.ts';
import { apiQuery } from '../../platform/api.ts';
import { Checkbox } from '../../ui/checkbox.tsx';
import { ChoiceField } from '../../ui/choice.tsx';
import { FormEditor } from '../../ui/form-editor.tsx';
import { Field } from '../../ui/input.tsx';
import { Segments } from '../../ui/segments.tsx';
import { TextArea } from '../../ui/text-area.tsx';
import type { BpmnElement } from './canvas.ts';
import { type Edit, editOf } from './element-edit.ts';
import { EventFields, SubjectField } from './event-fields.tsx';
import { LoopFields } from './loop-fields.tsx';
import { PersonFields } from './person-fields.tsx';

/** These keep their symbol, whoever does them. */
const MARKED_TASKS = ['bpmn:SendTask', 'bpmn:ScriptTask', 'bpmn:BusinessRuleTask'];

const doneByOf = (own: ModdleElement) => (is(own, 'bpmn:ServiceTask') || own.doneBy === 'agent' ? 'agent' : 'person');

/** What a drawing does not show of one element. `processId` is the saved process that is being edited. */
export function Properties(props: { modeler: Modeler; element: BpmnElement; processId?: string }) {
  const edit = editOf(props.modeler, props.element);
  const { own, bound } = edit;
  const isWork = is(own, 'bpmn:Task') && !is(own, 'bpmn:ReceiveTask');
  return (
    <>
      {isAny(own, ['bpmn:FlowElement', 'bpmn:Participant', 'bpmn:Lane', 'bpmn:MessageFlow']) && (
        <Field label={common.name} {...bound(own.name, (name) => ({ name }))} />
      )}
      {is(own, 'bpmn:Event') && <EventFields edit={edit} />}
      {isAny(own, ['bpmn:SendTask', 'bpmn:ReceiveTask']) && <SubjectField edit={edit} holder={own} kind="Message" />}
      {is(own, 'bpmn:CallActivity') && <CallField edit={edit} processId={props.processId} />}
      {isWork && <WorkFields edit={edit} />}
      {(isWork || is(own, 'bpmn:StartEvent')) && (
        <FormEditor takesFiles value={own.form} onChange={(text) => edit.set({ form: text || undefined })} />
      )}
      {isWork && doneByOf(own) === 'person' && <PersonFields settings={own} onChange={edit.set} />}
      {is(own, 'bpmn:Activity') && !own.triggeredByEvent && <LoopFields edit={edit} />}
      {is(own, 'bpmn:SequenceFlow') && <FlowFields edit={edit} />}
      {is(own, 'bpmn:ComplexGateway') && (
        <Field label={words.pathsAwaited} inputMode="numeric" {...edit.boundExpression(own, 'activationCondition')} />
      )}
    </>
  );
}

function WorkFields({ edit: { own, bound, create, set, replace } }: { edit: Edit }) {
  const doneBy = doneByOf(own);
  function giveTo(next: string) {
    if (next === doneBy) return;
    set({ doneBy: isAny(own, MARKED_TASKS) ? next : undefined });
    if (!isAny(own, MARKED_TASKS)) replace({ type: next === 'agent' ? 'bpmn:ServiceTask' : 'bpmn:UserTask' });
  }
  return (
    <>
      <Segments
        label={t.doneBy}
        value={doneBy}
        choices={(['person', 'agent'] as const).map((value) => ({ value, label: t[value] }))}
        onChange={giveTo}
      />
      <Field label={t.role} {...bound(own.role, (text) => ({ role: text || undefined }))} />
      <TextArea
        label={t.instructions}
        rows={4}
        {...bound(own.documentation?.[0]?.text, (text) => ({
          documentation: [...(text ? [create('Documentation', { text })] : []), ...(own.documentation?.slice(1) ?? [])],
        }))}
      />
      {is(own, 'bpmn:ScriptTask') && (
        <TextArea
          label={words.script}
          rows={4}
          className="font-mono text-xs"
          {...bound(own.script, (text) => ({ script: text || undefined }))}
        />
      )}
    </>
  );
}

function CallField({ edit: { own, definitions, set }, processId }: { edit: Edit; processId?: string }) {
  const saved = useQuery(apiQuery('GET /api/processes')).data?.filter(({ id }) => id !== processId) ?? [];
  const inFile = (definitions.rootElements as ModdleElement[]).filter(
    (root) => is(root, 'bpmn:Process') && root !== own.$parent && root.flowElements?.length,
  );
  const choices = [
    { value: '', label: words.noProcess },
    ...inFile.map(({ id, name }, place) => ({ value: id, label: name || words.inThisFile({ number: place + 1 }) })),
    ...saved.map(({ id, name }) => ({ value: id, label: name })),
  ];
  return (
    <ChoiceField
      label={words.calls}
      value={own.calledElement ?? ''}
      choices={choices}
      onChange={(id) => set({ calledElement: id || undefined })}
    />
  );
}

function FlowFields({ edit }: { edit: Edit }) {
  const { own, element } = edit;
  if (isAny(element.source, ['bpmn:ParallelGateway', 'bpmn:EventBasedGateway'])) return null;
  const isDefault = own.sourceRef?.default === own;
  return (
    <>
      {!isDefault && (
        <Field
          label={words.condition}
          placeholder={words.conditionExample}
          {...edit.boundExpression(own, 'conditionExpression')}
        />
      )}
      {!isDefault && is(element.source, 'bpmn:ExclusiveGateway') && (
        <p className="-mt-2 text-xs text-muted">{t.conditionHint}</p>
      )}
      {!is(element.source, 'bpmn:Event') && (
        <Checkbox
          label={words.otherwise}
          isOn={isDefault}
          onChange={async (isOn) => edit.setOther(element.source, { default: isOn ? own : undefined })}
        />
      )}
    </>
  );
}
