import { closeSync, createReadStream, openSync, readSync } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import type { LogOptions } from '../../../../contract/automation/log-reading.ts';
import { EncodedText } from '../../../content/tables/index.ts';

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

/** The file's text if it is XML, and undefined if it is not. */
export async function xmlOf(file: LogFile): Promise<EncodedText | undefined> {
  let start = '';
  for await (const bytes of bytesOf(file)) {
    // Without its byte order mark and zeros, the start of XML is ASCII in any encoding.
    start = bytes.toString('latin1', 0, 1024).replace(/[^ -~]/g, '');
    break;
  }
  if (!/^ *<([?!]|(\w+:)?log\b)/.test(start) && !(/^ *</.test(start) && /\.x(es|ml)(\.gz)?$/i.test(file.name)))
    return undefined;
  const declared = /^ *<\?xml[^>]*encoding *= *["'](?!utf)([\w.-]+)/i.exec(start)?.[1];
  return new EncodedText({ name: file.name, bytes: () => bytesOf(file) }, file.options.encoding ?? declared);
}
