import type { ComponentType } from 'react';
import { t } from '../../i18n/mining.ts';
import { OverviewTab } from './overview-tab.tsx';
import type { TabProps } from './use-analysis.ts';

interface Tab {
  /** Its name in the address. */
  id: string;
  label(): string;
  View: ComponentType<TabProps>;
  /** Whether a source has anything for it. */
  fits?(props: TabProps): boolean;
}

/** The first shows where the address names none. */
export const TABS: [Tab, ...Tab[]] = [{ id: 'overview', label: () => t.map, View: OverviewTab }];
