import { crc32, deflateSync } from 'node:zlib';
import { Instance, drawn } from './processes.js';

function chunk(type, data) {
  const [body, frame] = [Buffer.concat([Buffer.from(type), data]), Buffer.alloc(8)];
  frame.writeUInt32BE(data.length);
  frame.writeUInt32BE(crc32(body), 4);
  return Buffer.concat([frame.subarray(0, 4), body, frame.subarray(4)]);
}

/** A PNG of 120 by 160 pixels, with grey lines on white. */
export const RECEIPT = Buffer.concat([
  Buffer.from('89504e470d0a1a0a', 'hex'),
  chunk('IHDR', Buffer.from('00000078000000a00800000000', 'hex')),
  chunk(
    'IDAT',
    deflateSync(
      Buffer.concat(
        Array.from({ length: 160 }, (_, row) => Buffer.alloc(121, row % 16 > 12 ? 150 : 250).fill(0, 0, 1)),
      ),
    ),
  ),
  chunk('IEND', Buffer.alloc(0)),
]);

export const APPROVE = { name: 'Approve', role: 'Manager', decision: { accept: 'Accept', reject: 'Reject' } };

/** Saves the outline, and gives its roles to people. Returns its id. */
export async function setUpProcess(author, outline, holders = {}) {
  const { id } = await author.api('POST /api/process', { xml: await drawn({ name: 'Claim', ...outline }) });
  for (const [role, person] of Object.entries(holders))
    await author.api('POST /api/process/holder', { id, role, person: person.id });
  return id;
}

export const listOf = async (person, query = {}) => (await person.api('GET /api/approvals', query)).rows;

/** The same instance, as another person drives it. */
export const asSeenBy = (person, { id }) => Object.assign(new Instance(), { world: person, id });
