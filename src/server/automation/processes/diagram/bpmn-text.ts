import iconv from 'iconv-lite';
import { LIMITS } from '../../../../contract/platform/limits.ts';
import { tryDecode } from '../../../platform/text.ts';
import { problems } from '../problems.ts';

const DECLARATION = /^\s*<\?xml[^>]*?encoding\s*=\s*["']([\w-]+)["'][^>]*>/;

/**
 * By its byte order mark or else its declaration, as XML has it. A declaration that can be read byte by byte is not
 * UTF-16, whatever it says. The text then declares UTF-8, which is how it is stored.
 */
export function textOfFile(bytes: Uint8Array): string {
  if (bytes.length > LIMITS.processBytes)
    throw problems.notBpmn({ reason: `over ${LIMITS.processBytes / 1024 / 1024} MiB` });
  const declared = DECLARATION.exec(String.fromCodePoint(...bytes.subarray(0, 200)))?.[1] ?? 'UTF-8';
  // Node's own decoder lacks most of the Korean syllables that Windows writes.
  const text = /^utf/i.test(declared)
    ? tryDecode(bytes)
    : iconv.encodingExists(declared)
      ? iconv.decode(bytes, declared.replace(/^iso-8859-1$/i, 'windows-1252'))
      : undefined;
  if (text === undefined || (!/^utf/i.test(declared) && text.includes('\uFFFD')))
    throw problems.wrongEncoding({ encoding: declared });
  return text.replace(DECLARATION, '<?xml version="1.0" encoding="UTF-8"?>').trimStart();
}
