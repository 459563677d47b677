import { closeSync, createReadStream, openSync, readSync } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import type { LogOptions } from '../../../contract/automation/log-reading.ts';

const PIECE_BYTES = 256 * 1024;
const GZIP = 0x1f8b;

export interface LogFile {
  name: string;
  path: string;
  options: LogOptions;
}

/** Unpacked if it is gzipped, whatever it is called. A piece is void once the next is asked for. */
export async function* bytesOf({ path }: LogFile): AsyncGenerator<Buffer> {
  const [file, piece] = [openSync(path, 'r'), Buffer.allocUnsafeSlow(PIECE_BYTES)];
  try {
    // Nothing else waits in this process, and handing each read to a thread costs more than the read.
    let size = readSync(file, piece);
    if (size > 1 && piece.readUInt16BE() === GZIP)
      yield* pipeline(createReadStream(path), createGunzip({ chunkSize: PIECE_BYTES }), () => {});
    else for (; size > 0; size = readSync(file, piece)) yield piece.subarray(0, size);
  } finally {
    closeSync(file);
  }
}

/** The encoding that XML shows by its first bytes, or declares. Undefined if the file is no XML. */
export async function xmlEncodingOf(file: LogFile): Promise<string | undefined> {
  for await (const bytes of bytesOf(file)) {
    const wide = { fffe: 'utf-16le', '3c00': 'utf-16le', feff: 'utf-16be', '003c': 'utf-16be' }[
      bytes.toString('hex', 0, 2)
    ];
    const start = new TextDecoder(wide).decode(bytes.subarray(0, 1024));
    if (!/^\s*<[?!\w]/.test(start) || !/^\s*<([?!]|(\w+:)?log\b)|\.x(es|ml)(\.gz)?$/i.test(`${start} ${file.name}`))
      break;
    const declared = /^\s*<\?xml[^>]*\sencoding\s*=\s*["']([\w.-]+)/.exec(start)?.[1];
    // An editor that saves a file in another encoding does not change what the file declares.
    return wide ?? (declared && bytes[0] !== 0xef && !/^utf/i.test(declared) ? declared : 'utf-8');
  }
  return undefined;
}

/** Its text in UTF-8, without a byte order mark. */
export async function* utf8Of(file: LogFile, encoding: string): AsyncGenerator<Buffer> {
  const decoder = encoding === 'utf-8' ? undefined : (await import('iconv-lite')).default.getDecoder(encoding);
  let isFirst = true;
  for await (const bytes of bytesOf(file)) {
    const text = decoder?.write(Buffer.from(bytes));
    if (text?.includes('\ufffd')) throw new Error(`part of it is not in ${encoding}`);
    yield text === undefined ? bytes.subarray(isFirst && bytes[0] === 0xef ? 3 : 0) : Buffer.from(text);
    isFirst = false;
  }
}
