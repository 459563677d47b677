import { expect, test } from '../support/browser-test.js';
import { bpmn } from '../support/processes.js';

const ELEMENTS = `<startEvent id="s"/><userTask id="review" name="Review"/><scriptTask id="sum" name="Add up"/>
  <boundaryEvent id="late" attachedToRef="review"><timerEventDefinition/></boundaryEvent>
  <intermediateCatchEvent id="paid"><messageEventDefinition/></intermediateCatchEvent><callActivity id="call" name="File it"/>`;

test('timers, loops, messages, calls and conditions are set in everyday words', async ({ app, page, world }) => {
  const called = await world.api('POST /api/process', { name: 'Filing', xml: bpmn('<task id="t"/>') });
  const { id } = await world.api('POST /api/process', { xml: bpmn(ELEMENTS, 's review sum paid call') });
  await app.open(`/processes/${id}?show=edit`);
  const pick = (element) => page.locator(`.djs-element[data-element-id="${element}"] .djs-hit`).dispatchEvent('click');

  await page.getByRole('button', { name: 'An event next to “Review”' }).click();
  await expect(page.getByRole('note')).toContainText('No time is set');
  await page.getByLabel('It stops the step').uncheck();
  await app.choose(/^When/, 'Again and again');
  await app.choose(/^Unit/, 'hours');
  await page.getByLabel('How long').fill('12');
  await page.getByLabel('At most this many times').fill('3');
  await expect(page.getByRole('note')).toBeHidden();
  await app.expectAccessible();

  await pick('sum');
  await app.button('An agent').click();
  await app.choose(/^It is done/, 'Several times, in turn');
  await page.getByLabel('How many times').fill('2');
  await pick('paid');
  await page.getByLabel('Name of the message').pressSequentially('Paid');
  await pick('review-sum');
  await page.getByLabel('Condition', { exact: true }).fill('Total > 5');
  await expect(page.getByRole('note')).toContainText('No form has a field “Total”');
  await pick('call');
  await app.choose(/^Process that it runs/, 'Filing');
  await app.button('Save').click();

  await expect(page.getByRole('note')).toContainText('It runs the saved process “Filing”');
  const { xml } = await world.api('GET /api/process', { id });
  for (const part of ['R3/PT12H', 'cancelActivity="false"', 'doneBy="agent"', 'isSequential="true"', called.id])
    expect(xml).toContain(part);
  expect(xml.match(/<message .*/g)).toEqual([expect.stringContaining('name="Paid"')]);
});

test('a save keeps what the editor cannot read, and a flow without an end can be deleted', async ({
  app,
  page,
  world,
}) => {
  const kept = ['<!-- Agreed in March -->', 'cost="5"', 'lang="de"', 'messageRef="other:paid"'];
  const elements = `${kept[0]}<startEvent id="s"/><sendTask id="send" name="Send" ${kept[3]}>
    <documentation><v:text xmlns:v="urn:v" ${kept[2]}/></documentation><v:price xmlns:v="urn:v" ${kept[1]}/></sendTask>
    <sequenceFlow id="loose" name="Onward" sourceRef="send"/>`;
  const { id } = await world.api('POST /api/process', { xml: `<!-- Licence -->${bpmn(elements, 's send')}` });
  await app.open(`/processes/${id}?show=edit`);
  await page.getByRole('button', { name: /Onward/ }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(page.getByRole('button', { name: /Onward/ })).toBeHidden();
  await page.reload();
  await app.button('Save').click();

  await expect(page.getByText(/^Version 2/)).toBeVisible();
  const { xml, check } = await world.api('GET /api/process', { id });
  for (const part of [...kept, '<!-- Licence -->']) expect(xml.split(part), part).toHaveLength(2);
  expect(check.unsupported).toEqual([]);
});
