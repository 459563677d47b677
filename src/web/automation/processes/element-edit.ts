import type { ModdleElement } from 'bpmn-js/lib/model/Types.js';
import type Modeler from 'bpmn-js/lib/Modeler.js';
import { type BpmnElement, service } from './canvas.ts';

/** Changes to one element, each of which can be undone. */
export function editOf(modeler: Modeler, element: BpmnElement) {
  const own: ModdleElement = element.businessObject;
  const create = (type: string, properties: object = {}) =>
    service(modeler, 'bpmnFactory').create(`bpmn:${type}`, properties);
  const set = (properties: object, part: ModdleElement = own) =>
    part === own
      ? service(modeler, 'modeling').updateProperties(element, properties)
      : service(modeler, 'modeling').updateModdleProperties(element, part, properties);
  const expression = (body: string) => (body ? create('FormalExpression', { body }) : undefined);
  /** The props of a text field. */
  const bound = (value: string | number | undefined, changes: (text: string) => object, part = own) => ({
    value: value ?? '',
    onChange: ({ target }: { target: { value: string } }) => set(changes(target.value), part),
  });
  return {
    element,
    own,
    definitions: modeler.getDefinitions() as ModdleElement,
    create,
    set,
    expression,
    bound,
    boundExpression: (part: ModdleElement, property: string) =>
      bound(part[property]?.body, (text) => ({ [property]: expression(text) }), part),
    setOther: service(modeler, 'modeling').updateProperties.bind(service(modeler, 'modeling')),
    replace: (target: object) =>
      service(modeler, 'selection').select(service(modeler, 'bpmnReplace').replaceElement(element, target)),
  };
}

export type Edit = ReturnType<typeof editOf>;
