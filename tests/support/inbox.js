import { expect } from 'vitest';

export const waitingFor = async (person) => {
  await expect.poll(async () => (await person.api('GET /api/inbox')).length).toBe(1);
  return (await person.api('GET /api/inbox'))[0];
};
