import type { Panel, Tile } from '../../../contract/content/panels.ts';
import { t } from '../../i18n/panels.ts';
import { currentLanguage } from '../../platform/language.ts';
import { Tiles } from '../../ui/tiles.tsx';

/** Only an average is rounded. */
const shown = (figure: number | null = null, of?: Tile['of']) =>
  figure?.toLocaleString(currentLanguage(), {
    maximumSignificantDigits: of === 'average' ? 3 : 21,
    maximumFractionDigits: 3,
    roundingPriority: 'morePrecision',
  }) ?? '–';

export function Figures({ panel: { tiles, figures, rows } }: { panel: Panel }) {
  return (
    <Tiles
      tiles={
        tiles.length > 0
          ? tiles.map(({ label, of }, index) => [label, shown(figures[index], of)])
          : [[t.rows, shown(rows)]]
      }
    />
  );
}
