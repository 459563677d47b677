import { expect } from 'vitest';
import { bash } from './world.js';

export const listOf = (world, sessionId) => world.api('GET /api/checkpoints', { sessionId });
export const revert = (world, { id }, options) => world.api('POST /api/checkpoint/revert', { id, ...options });

export async function allow(client) {
  const { requestId } = await client.next('permission_request');
  client.send({ type: 'permission_response', requestId, allow: true });
}

/** Starts a turn of one tool call and allows it. The function that it returns waits for that turn's checkpoint. */
export async function startTurn(world, call, fields) {
  const { client, sessionId } = await world.chat(world.script(call, { text: 'Changed.' }), fields);
  await allow(client);
  return async () => {
    await client.next('done');
    await expect.poll(() => listOf(world, sessionId)).toHaveLength(1);
    return { ...(await listOf(world, sessionId))[0], sessionId };
  };
}

/** Has the agent run a script in one turn, and returns that turn's checkpoint. */
export async function turn(world, script, fields) {
  return (await startTurn(world, bash(`sh ${world.write('turn.sh', script)}`), fields))();
}
