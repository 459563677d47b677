import { expect } from 'vitest';
import { Instance } from './processes.js';

export const [START, END] = ['<startEvent id="s"/>', '<endEvent id="e"/>'];
export const form = (lines) => `xmlns:madang="urn:madang:bpmn" madang:form="${lines}"`;
export const task = (id, attributes = '', inner = '') =>
  `<userTask id="${id}" name="${id}" ${attributes}>${inner}</userTask>`;
export const tasks = (...ids) => ids.map((id) => task(id)).join('');
export const flowIf = (from, to, condition) =>
  `<sequenceFlow id="${from}-${to}" sourceRef="${from}" targetRef="${to}"><conditionExpression>${condition}</conditionExpression></sequenceFlow>`;
export const boundary = (id, host, definition, interrupts = true) =>
  `<boundaryEvent id="${id}" name="${id}" attachedToRef="${host}" cancelActivity="${interrupts}">${definition}</boundaryEvent>`;
export const timer = (kind, text) => `<timerEventDefinition><${kind}>${text}</${kind}></timerEventDefinition>`;
export const MESSAGE = '<messageEventDefinition/>';

export async function start(world, xml, values) {
  const { id, check } = await world.api('POST /api/process', { xml });
  expect(check.unsupported).toEqual([]);
  return Instance.start(world, id, values);
}
export const statusesOf = ({ visits }, id) =>
  visits.flatMap(({ stepId, status, purpose }) => (stepId === id && !purpose ? status : []));
export const waitingIn = async (run, count) =>
  (await run.until(({ requests }) => requests.length === count)).requests.map(({ toolName }) => toolName).toSorted();
