import { execFile } from 'node:child_process';
import { copyFileSync, mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { Ops } from '../src/contract/content/document-ops.ts';
import { Formats } from '../src/server/content/formats/index.ts';
import { type Result, median, repeat, timed } from './measure.ts';
import { peakMiB } from './memory.ts';
import { sumOverHelpers } from './process-tree.ts';

const [ROWS, ROUNDS, CHANGES] = [50_000, 3, 6];
const NAME = 'orders.xlsx';

/** 50,000 rows with two formulas each. Half of those read the tax in G2, and H2 sums them. */
export async function ordersWorkbook(): Promise<Uint8Array> {
  const rows = Array.from({ length: ROWS }, (_, row) => [`Order ${row}`, `Shop ${row % 97}`, row % 13, row / 8]);
  const ops: Ops = [
    { op: 'set', at: 'A1', values: [['Order', 'Shop', 'Count', 'Price', 'Net', 'Gross', 'Tax', 'Total'], ...rows] },
    { op: 'set', at: 'G2', values: [[0.1, { formula: 'SUM(F:F)' }]] },
    { op: 'formula', at: `E2:E${ROWS + 1}`, formula: 'C2*D2' },
    { op: 'formula', at: `F2:F${ROWS + 1}`, formula: 'ROUND(E2*(1+$G$2),2)' },
  ];
  const formats = new Formats();
  const made = await formats.run('edit', { name: NAME }, ops).finally(() => formats.close());
  return made?.bytes ?? new Uint8Array();
}

/** A change is timed until it is computed, reviewed and on the disk. LibreOffice only opens and saves. */
export async function recalculation(): Promise<Result[]> {
  using folder = mkdtempDisposableSync(join(tmpdir(), 'madang-bench-'));
  const env = { PATH: process.env.PATH, HOME: folder.path, LANG: 'C.UTF-8' };
  const [original, source] = [join(folder.path, NAME), { name: NAME, path: join(folder.path, 'changed.xlsx') }];
  const convert = (into: string) =>
    promisify(execFile)('soffice', ['--headless', '--convert-to', 'xlsx', '--outdir', into, NAME], {
      cwd: folder.path,
      env,
    });
  writeFileSync(original, await ordersWorkbook());
  // Both sides get the file as LibreOffice writes it, which also makes its profile.
  await convert('first').then(
    () => copyFileSync(join(folder.path, 'first', NAME), original),
    () => {},
  );

  /** On a file that the process has not seen. */
  async function changeInTurn(cells: string[]) {
    copyFileSync(original, source.path);
    const [formats, times] = [new Formats(), [] as number[]];
    async function change(at: string, value: number) {
      const edited = await formats.run('edit', source, [{ op: 'set', at, values: [[value]] }]);
      if (!edited) throw new Error(`Setting ${at} changed nothing.`);
      writeFileSync(source.path, edited.bytes);
    }
    try {
      for (const [index, at] of cells.entries()) times.push(await timed(() => change(at, 0.25 + index)));
      return { first: times[0] ?? NaN, further: median(times.slice(1)), memory: sumOverHelpers(process.pid, peakMiB) };
    } finally {
      await formats.close();
    }
  }

  const rounds = await repeat(ROUNDS, async () => {
    const theirs = await timed(() => convert('again')).catch(() => NaN);
    const row = await changeInTurn(Array.from({ length: CHANGES }, (_, index) => `C${1000 * (index + 1)}`));
    const tax = await changeInTurn(Array.from({ length: CHANGES }, () => 'G2'));
    return { theirs, ...row, firstTax: tax.first, furtherTax: tax.further, memory: Math.max(row.memory, tax.memory) };
  });
  const of = (key: keyof (typeof rounds)[number]) => median(rounds.map((round) => round[key]));
  const against = { unit: 'ms', baseline: of('theirs'), baselineName: 'LibreOffice' } as const;
  return [
    { work: 'Open, change one input and save', ours: of('first'), ...against, target: { timesLower: 2 } },
    { work: 'Each further change', ours: of('further'), ...against, target: { timesLower: 5 } },
    { work: 'Open, change the tax and save', ours: of('firstTax'), ...against, target: { timesLower: 2 } },
    { work: 'Each further change of the tax', ours: of('furtherTax'), ...against, target: { timesLower: 5 } },
    { work: 'Peak memory of the process that does it', unit: 'MiB', ours: of('memory'), target: { atMost: 500 } },
  ];
}
