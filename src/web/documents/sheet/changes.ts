import type { ICellData, ICommandInfo, IRange } from '@univerjs/core';
import type { FWorkbook, FWorksheet } from '@univerjs/preset-sheets-core';
import type { Cells, GridChange, Shift } from '../../../contract/grid.ts';
import { contentOf, layoutOf } from './snapshot.ts';
import { fromUniver } from './styles.ts';

const SHIFTS: Record<string, [Shift['axis'], 1 | -1]> = {
  'insert-row': ['row', 1],
  'remove-rows': ['row', -1],
  'insert-col': ['column', 1],
  'remove-col': ['column', -1],
};
const OF_LAYOUT =
  /merge|frozen|gridlines|tab-color|col-width|row-height|(row|col)-(hidden|visible|data)|worksheet-(name|order|hidden)/;
const OF_NO_FILE = /auto-height|(row|column)-count|empty|mark-dirty/;

interface Touched {
  rows: Set<number>;
  shifts: Shift[];
  isWhole: boolean;
  hasLayout: boolean;
}

interface Params {
  unitId?: string;
  subUnitId?: string;
  range?: IRange;
  cellValue?: object;
  from?: { subUnitId?: string };
  to?: { subUnitId?: string };
}

/** Notes what a person does to a workbook, so that only those rows go to the server. */
export class Changes {
  readonly #workbook: FWorkbook;
  /** Each sheet's name in the version that the server last got. */
  #names: Map<string, string>;
  #touched = new Map<string, Touched>();

  constructor(workbook: FWorkbook) {
    this.#workbook = workbook;
    this.#names = this.#namesNow;
  }

  /** Returns whether it changes the file. One that is not known here has its whole sheet compared. */
  note({ id, params }: ICommandInfo): boolean {
    const name = /^sheet\.mutation\.(.+)/.exec(id)?.[1];
    const { unitId, subUnitId, range, cellValue, from, to } = (params ?? {}) as Params;
    if (!name || OF_NO_FILE.test(name) || unitId !== this.#workbook.getId()) return false;
    for (const sheetId of new Set([subUnitId, from?.subUnitId, to?.subUnitId])) {
      const touched = this.#of(sheetId ?? '');
      const [axis, sign = 1] = SHIFTS[name] ?? [];
      if (axis && range) {
        const [at, last] = axis === 'row' ? [range.startRow, range.endRow] : [range.startColumn, range.endColumn];
        touched.shifts.push({ axis, at, count: sign * (last - at + 1) });
      }
      if (name === 'set-range-values' && cellValue)
        for (const row of Object.keys(cellValue)) touched.rows.add(Number(row));
      else Object.assign(touched, { hasLayout: true, isWhole: touched.isWhole || !OF_LAYOUT.test(name) });
    }
    return true;
  }

  /** If `send` fails, all of it is still to be sent. */
  async sendWith<Reply>(send: (change: GridChange) => Promise<Reply>): Promise<Reply> {
    const [touched, names] = [this.#touched, this.#namesNow];
    const styles: GridChange['styles'] = {};
    const sheets = this.#workbook.getSheets().map((sheet) => {
      const was = this.#names.get(sheet.getSheetId());
      const {
        rows = new Set<number>(),
        shifts = [],
        ...how
      } = touched.get(sheet.getSheetId()) ?? { isWhole: false, hasLayout: false };
      const [isWhole, data] = [how.isWhole || was === undefined, sheet.getSheet().getSnapshot()];
      const cells = this.#cellsOf(sheet, isWhole ? Object.keys(data.cellData).map(Number) : [...rows], styles);
      const layout = isWhole || how.hasLayout ? layoutOf(data) : undefined;
      return { name: sheet.getSheetName(), was, hidden: sheet.isSheetHidden(), shifts, cells, isWhole, layout };
    });
    this.#touched = new Map();
    try {
      const reply = await send({ styles, sheets });
      this.#names = names;
      return reply;
    } catch (error) {
      for (const [sheetId, { shifts }] of touched)
        Object.assign(this.#of(sheetId), { isWhole: true, shifts: [...shifts, ...this.#of(sheetId).shifts] });
      throw error;
    }
  }

  get #namesNow(): Map<string, string> {
    return new Map(this.#workbook.getSheets().map((sheet) => [sheet.getSheetId(), sheet.getSheetName()]));
  }

  #of(sheetId: string): Touched {
    const touched = this.#touched.get(sheetId) ?? { rows: new Set(), shifts: [], isWhole: false, hasLayout: false };
    this.#touched.set(sheetId, touched);
    return touched;
  }

  #cellsOf(sheet: FWorksheet, rows: number[], styles: GridChange['styles']): Cells {
    const [{ cellData }, known] = [sheet.getSheet().getSnapshot(), this.#workbook.getWorkbook().getStyles()];
    const cells: Cells = {};
    for (const row of rows) {
      const given = (cells[row] ??= {});
      for (const [column, cell] of Object.entries((cellData[row] ?? {}) as Record<string, ICellData | undefined>)) {
        if (!cell) continue;
        const s = cell.s ? (typeof cell.s === 'string' ? cell.s : JSON.stringify(cell.s)) : undefined;
        if (s) styles[s] ??= fromUniver(known.getStyleByCell(cell) ?? {});
        // Cells that were filled by dragging share the formula of the first.
        const f = cell.f || (cell.si ? sheet.getRange(row, Number(column)).getFormula() : undefined);
        given[column] = { ...contentOf(cell), f, s };
      }
    }
    return cells;
  }
}
