import { diffArrays } from 'diff';

const LINE_END = /\r\n|\r|\n/g;
const DIFF_MS = 500;

/**
 * Gives text from an editor, which knows only LF, the line ends of the text that it replaces.
 * Where those were mixed, each unchanged line keeps its own, and new lines get the most common.
 */
export function keepLineEnds(old: string, edited: string): string {
  if (!old.includes('\r') || edited.includes('\r')) return edited;
  const oldEnds = old.match(LINE_END) ?? [];
  const kinds = [...Map.groupBy(oldEnds, (end) => end)].toSorted(([, a], [, b]) => b.length - a.length);
  const usual = kinds[0]?.[0] ?? '\n';
  const lines = edited.split('\n');
  const changes = kinds.length > 1 && diffArrays(old.split(LINE_END), lines, { timeout: DIFF_MS });
  if (!changes) return lines.join(usual);

  let position = 0;
  const ends = changes.flatMap(({ added, removed, value }) => {
    if (added) return value.map(() => usual);
    position += value.length;
    return removed ? [] : value.map((_, index) => oldEnds[position - value.length + index] ?? usual);
  });
  // A CR before an empty line that ends in LF would read back as one line end.
  const safeEnd = (index: number) =>
    ends[index] === '\r' && lines[index + 1] === '' && ends[index + 1] === '\n' && index + 2 < lines.length
      ? '\r\n'
      : ends[index];
  return lines.map((line, index) => (index < lines.length - 1 ? line + safeEnd(index) : line)).join('');
}
