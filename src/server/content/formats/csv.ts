import type { CsvEncoding } from '../../../contract/content/document-formats.ts';
import { mistake } from './model.ts';

/** For programs that read nothing newer. */
export async function encoded(csv: string, encoding: CsvEncoding | undefined): Promise<Buffer> {
  if (!encoding || encoding === 'utf-8') return Buffer.from(csv);
  const [{ encode, decode }, text] = [(await import('iconv-lite')).default, csv.slice(1)];
  const lost = [...new Set(text)].filter((char) => decode(encode(char, encoding), encoding) !== char);
  if (lost.length > 0) throw mistake(`${encoding} cannot hold ${lost.slice(0, 20).join(' ')}. Leave "encoding" out.`);
  return encode(text, encoding);
}
