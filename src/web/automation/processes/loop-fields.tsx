import { is } from 'bpmn-js/lib/util/ModelUtil.js';
import { t } from '../../i18n/bpmn-properties.ts';
import { Checkbox } from '../../ui/checkbox.tsx';
import { ChoiceField } from '../../ui/choice.tsx';
import { Field } from '../../ui/input.tsx';
import type { Edit } from './element-edit.ts';

const WAYS = ['once', 'whileTrue', 'inTurn', 'atOnce'] as const;

export function LoopFields({ edit }: { edit: Edit }) {
  const loop = edit.own.loopCharacteristics;
  const isCounted = loop && is(loop, 'bpmn:MultiInstanceLoopCharacteristics');
  const way = isCounted ? (loop.isSequential ? 'inTurn' : 'atOnce') : loop ? 'whileTrue' : 'once';

  function change(next: string) {
    const isSequential = next === 'inTurn';
    if (next === way) return;
    if (next === 'once') edit.set({ loopCharacteristics: undefined });
    else if (next === 'whileTrue') edit.set({ loopCharacteristics: edit.create('StandardLoopCharacteristics') });
    else if (isCounted) edit.set({ isSequential }, loop);
    else edit.set({ loopCharacteristics: edit.create('MultiInstanceLoopCharacteristics', { isSequential }) });
  }
  return (
    <>
      <ChoiceField
        label={t.isDone}
        value={way}
        choices={WAYS.map((value) => ({ value, label: t[value] }))}
        onChange={change}
      />
      {way === 'whileTrue' && (
        <>
          <Field
            label={t.againWhile}
            placeholder={t.conditionExample}
            {...edit.boundExpression(loop, 'loopCondition')}
          />
          <Field
            label={t.mostTimes}
            type="number"
            min={1}
            placeholder={t.noLimit}
            {...edit.bound(loop.loopMaximum, (text) => ({ loopMaximum: Math.trunc(Number(text)) || undefined }), loop)}
          />
          <Checkbox
            label={t.testFirst}
            isOn={loop.testBefore}
            onChange={async (testBefore) => edit.set({ testBefore }, loop)}
          />
        </>
      )}
      {isCounted && (
        <>
          <Field label={t.howOften} {...edit.boundExpression(loop, 'loopCardinality')} />
          <p className="-mt-2 text-xs text-muted">{t.howOftenHint}</p>
          <Field label={t.stopWhen} {...edit.boundExpression(loop, 'completionCondition')} />
        </>
      )}
    </>
  );
}
