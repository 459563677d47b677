import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect } from 'vitest';

/** Reads or changes the server's database from outside. */
export function inDatabase(world, statement, ...values) {
  using database = new DatabaseSync(join(world.home, '.madang/madang.db'), { timeout: 5000 });
  return database.prepare(statement).all(...values);
}

/** Until each of these runs has been dropped from memory. */
export async function untilParked(world, ...runs) {
  const parked = () => inDatabase(world, 'SELECT id FROM runs WHERE parked').map(({ id }) => id);
  await expect.poll(parked, { timeout: 30_000 }).toEqual(expect.arrayContaining(runs.map(({ id }) => id)));
}
