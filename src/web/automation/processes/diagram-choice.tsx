import type BaseViewer from 'bpmn-js/lib/BaseViewer.js';
import type { ModdleElement } from 'bpmn-js/lib/model/Types.js';
import { is } from 'bpmn-js/lib/util/ModelUtil.js';
import { t } from '../../i18n/bpmn-properties.ts';
import { Choice } from '../../ui/choice.tsx';

/** Those of a file that show something. A sub-process's own diagram opens from the sub-process. */
export const diagramsOf = (viewer: BaseViewer): ModdleElement[] =>
  (viewer.getDefinitions()?.diagrams ?? []).filter(
    ({ plane }: ModdleElement) =>
      plane?.planeElement?.length && plane.bpmnElement && !is(plane.bpmnElement, 'bpmn:SubProcess'),
  );

export function DiagramChoice(props: { viewer: BaseViewer; place: number; onChange(place: number): void }) {
  const choices = diagramsOf(props.viewer).map(({ name, plane }, place) => ({
    value: String(place),
    label: name || plane.bpmnElement.name || t.diagramNumber({ number: place + 1 }),
  }));
  if (choices.length < 2) return null;
  return (
    <Choice
      label={t.whichDiagram}
      value={String(props.place)}
      choices={choices}
      onChange={(value) => props.onChange(Number(value))}
    />
  );
}
