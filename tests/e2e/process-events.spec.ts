import { expect, test } from '../support/browser-test.js';
import { Instance, bpmn } from '../support/processes.js';

const XML = bpmn(
  `<startEvent id="s"/><userTask id="pack" name="Pack the order"/><userTask id="refund" name="Refund"/><endEvent id="e"/>
   <boundaryEvent id="none" name="Out of stock" attachedToRef="pack"><errorEventDefinition/></boundaryEvent>
   <userTask id="offers" name="Get an offer" xmlns:madang="urn:madang:bpmn" madang:form="Price: number">
     <multiInstanceLoopCharacteristics isSequential="true"><loopCardinality>3</loopCardinality></multiInstanceLoopCharacteristics>
   </userTask>
   <boundaryEvent id="off" name="Order withdrawn" attachedToRef="offers"><messageEventDefinition/></boundaryEvent>`,
  's pack e',
  'none offers e',
  'off refund e',
);

test('an instance shows its rounds and what was interrupted, and events are reported with buttons', async ({
  app,
  page,
  world,
}) => {
  const run = await Instance.start(world, (await world.api('POST /api/process', { xml: XML })).id);
  await app.open(`/runs/${run.id}`);
  const timeline = page.getByRole('region', { name: 'Timeline' });
  await app.button('Out of stock').click();
  await app.button('Report', app.dialog).click();
  await expect(timeline.getByRole('listitem').filter({ hasText: 'Pack the order' })).toContainText('Interrupted');
  await expect(page.locator('[data-element-id="pack"]')).toHaveClass(/is-cancelled/);

  for (const [round, price] of [
    ['1/3', '1200'],
    ['2/3', '900'],
  ]) {
    const card = page.getByRole('region', { name: /^Get an offer/ });
    await expect(card).toContainText(round);
    await page.getByLabel('Price').fill(price);
    await app.button('Done', card).click();
  }
  await expect(timeline).toContainText('Get an offer 3/3');
  await app.expectAccessible();
  await app.button('Order withdrawn').click();
  await app.button('Report', app.dialog).click();
  await expect(page.getByRole('region', { name: /^Refund/ })).toContainText(
    /\(1\/3\) · Price1,200.*\(2\/3\) · Price900/,
  );
  await expect(app.button('Order withdrawn')).toBeHidden();
});
