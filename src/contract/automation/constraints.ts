import { type Language, type Phrase, say } from '../platform/languages.ts';
import type { StepLoad } from './improvement.ts';

/** A step is a constraint from this load, or this share of waiting, once it has been done in so many cases. */
export const CONSTRAINT = { load: 0.75, waiting: 0.4, cases: 10 };

const WORDS = {
  load: {
    en: '“{name}” gets {share} of all the work that it can do.',
    ko: '“{name}” 단계에 처리 능력의 {share}만큼 일이 들어옵니다.',
    ja: '「{name}」には処理能力の {share} の仕事が来ています。',
    zh: '“{name}”收到的工作量已达其处理能力的 {share}。',
  },
  waiting: {
    en: '{share} of the time goes to waiting for “{name}”.',
    ko: '전체 시간의 {share}가 “{name}” 단계를 기다리는 데 쓰입니다.',
    ja: '全体の時間の {share} が「{name}」の待ちに使われています。',
    zh: '{share} 的时间花在等待“{name}”上。',
  },
} satisfies Record<string, Phrase>;

/** Why a step is a constraint, the same in its notice and in the analysis. */
export function constraintText(
  { name, load = 0, waiting }: Pick<StepLoad, 'name' | 'load' | 'waiting'>,
  language: Language,
) {
  const [words, share] = load >= CONSTRAINT.load ? [WORDS.load, load] : [WORDS.waiting, waiting];
  return say(words, language, { name, share: share.toLocaleString(language, { style: 'percent' }) });
}
