import { PERSON_ATTRIBUTES } from './person-steps.ts';

/** What Madang adds to BPMN elements, as bpmn-moddle takes it. Other programs keep or ignore these attributes. */
export const MADANG_BPMN = {
  name: 'Madang',
  prefix: 'madang',
  uri: 'urn:madang:bpmn',
  xml: { tagAlias: 'lowerCase' },
  types: [
    {
      name: 'Settings',
      isAbstract: true,
      extends: ['bpmn:FlowNode'],
      properties: ['form', 'role', 'agent', 'doneBy', ...PERSON_ATTRIBUTES].map((name) => ({
        name,
        isAttr: true,
        type: 'String',
      })),
    },
  ],
};
