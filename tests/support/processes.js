import { drawOutline } from '../../src/server/automation/processes/definitions.ts';
import { Outline } from '../../src/server/automation/processes/outlines/outline.ts';
import { TestRun } from './runs.js';

/** Two branches side by side, and a rejection that goes back to the start. */
export const expenses = (instructions) => ({
  name: 'Expenses',
  form: ['Purpose: text'],
  steps: [
    { name: 'Enter receipts', role: 'Employee', form: ['Amount: number'] },
    { name: 'Check the rules', instructions },
    { name: 'Check the budget', role: 'Finance', after: ['Enter receipts'], form: ['Account: travel | meals'] },
    {
      name: 'Approve',
      role: 'Manager',
      after: ['Check the rules', 'Check the budget'],
      form: ['Note: long text?'],
      decision: { accept: 'Accept', reject: 'Send back', backTo: 'Enter receipts' },
    },
    { name: 'Second signature', role: 'Director', onlyIf: 'Amount > 1000' },
  ],
});

export const drawn = (outline) => drawOutline(Outline.parse(outline));

/** `paths` are such as "a b c", and need the elements that they name. */
export function bpmn(elements, ...paths) {
  const flows = paths.flatMap((path) =>
    path
      .split(' ')
      .slice(1)
      .map((to, index) => [path.split(' ')[index], to])
      .map(([from, to]) => `<sequenceFlow id="${from}-${to}" sourceRef="${from}" targetRef="${to}"/>`),
  );
  return `<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" id="d" targetNamespace="urn:test"><process id="p" name="Test">${elements}${flows.join('')}</process></definitions>`;
}

export class Instance extends TestRun {
  static async start(world, id, values) {
    return Object.assign(new Instance(), {
      world,
      id: (await world.api('POST /api/process/start', { id, values })).id,
    });
  }

  async waitingAt(step) {
    const find = ({ requests }) => requests.find(({ toolName }) => toolName === step);
    return find(await this.until((run) => Boolean(find(run))));
  }

  async send(step, values, choice) {
    const request = await this.waitingAt(step);
    await this.world.api('POST /api/process/answer', { requestId: request.requestId, values, choice });
    return request;
  }
}

/** A CSV log with a case for each of `traces`, such as "abc". A step takes an hour. */
export const logOf = (...traces) =>
  `case,activity,timestamp\n${traces
    .flatMap((trace, index) =>
      [...trace].map((step, hour) => `${index},${step},${new Date(Date.UTC(2026, 2, 13 + index, hour)).toJSON()}\n`),
    )
    .join('')}`;

/** Sixty orders, one a day from 2 March 2026. Even ones are from the North, every tenth is rejected, and three are open. */
export function ordersLog() {
  const doers = { Receive: 'Clerk', Check: 'Manager', Pay: 'Cashier', Reject: 'Manager' };
  const rows = Array.from({ length: 60 }, (_, index) => index + 1).flatMap((order) => {
    const ending = order > 57 ? [] : [order % 10 === 0 ? 'Reject' : 'Pay'];
    return ['Receive', 'Check', ...ending].map((step, hour) => {
      const time = new Date(Date.UTC(2026, 2, 1 + order, 9 + hour)).toJSON();
      return `order ${order},${step},${time},${doers[step]},${order % 2 ? 'South' : 'North'},${order * 100}`;
    });
  });
  return ['case,activity,timestamp,resource,Region,Amount', ...rows].join('\n');
}
