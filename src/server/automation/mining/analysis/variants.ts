import type { Log } from '../log.ts';

/** The different orders of activities in a log. */
export interface Variants {
  /** By case. */
  of: Int32Array;
  /** By variant, its first case. */
  examples: number[];
  /** By variant. It follows from the names of the activities, so a filter finds its variant again in a log that has grown. */
  hashes: number[];
}

const mixed = (hash: number, value: number, factor: number) => Math.imul(hash ^ (hash >>> 15) ^ value, factor) + 1;
const [FIRST_FACTOR, SECOND_FACTOR] = [0x2c_1b_3c_6d, 0x29_7a_2d_39];

function hashOfText(text: string, factor: number): number {
  let hash = text.length;
  for (let index = 0; index < text.length; index++) hash = mixed(hash, text.charCodeAt(index), factor);
  return hash;
}

function goAlike({ firsts, activityOf }: Log, one: number, other: number): boolean {
  const first = firsts[one] as number;
  const end = firsts[one + 1] as number;
  const shift = (firsts[other] as number) - first;
  if (firsts[other + 1] !== end + shift) return false;
  for (let event = first; event < end; event++) if (activityOf[event] !== activityOf[event + shift]) return false;
  return true;
}

export function variantsOf(log: Log): Variants {
  const { firsts, activityOf, activities } = log;
  const lows = Int32Array.from(activities, (id) => hashOfText(id, FIRST_FACTOR));
  const highs = Int32Array.from(activities, (id) => hashOfText(id, SECOND_FACTOR));
  const variants: Variants = { of: new Int32Array(firsts.length - 1), examples: [], hashes: [] };
  const byHash = new Map<number, number>();
  for (let ofCase = 0; ofCase < variants.of.length; ofCase++) {
    let low = 0;
    let high = 0;
    for (let event = firsts[ofCase] as number; event < (firsts[ofCase + 1] as number); event++) {
      low = mixed(low, lows[activityOf[event] as number] as number, FIRST_FACTOR);
      high = mixed(high, highs[activityOf[event] as number] as number, SECOND_FACTOR);
    }
    let hash = (high >>> 12) * 2 ** 32 + (low >>> 0);
    let variant = byHash.get(hash);
    while (variant !== undefined && !goAlike(log, ofCase, variants.examples[variant] as number))
      variant = byHash.get(++hash);
    if (variant === undefined) {
      variant = variants.examples.push(ofCase) - 1;
      variants.hashes.push(hash);
      byHash.set(hash, variant);
    }
    variants.of[ofCase] = variant;
  }
  return variants;
}

export const keyOfVariant = ({ hashes }: Variants, variant: number) => `v${hashes[variant]?.toString(36)}`;
export const variantOfKey = ({ hashes }: Variants, key: string) => hashes.indexOf(Number.parseInt(key.slice(1), 36));
