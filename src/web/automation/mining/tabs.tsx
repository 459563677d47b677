import type { ComponentType } from 'react';
import { t as conformance } from '../../i18n/conformance.ts';
import { t as improvement } from '../../i18n/improvement.ts';
import { t as cases } from '../../i18n/mining-cases.ts';
import { t } from '../../i18n/mining.ts';
import { AttributesTab } from './attributes-tab.tsx';
import { CasesTab } from './cases-tab.tsx';
import { ConformanceTab } from './conformance-tab.tsx';
import { ImproveTab } from './improve-tab.tsx';
import { OverviewTab } from './overview-tab.tsx';
import { ResourcesTab } from './resources-tab.tsx';
import type { TabProps } from './use-analysis.ts';
import { VariantsTab } from './variants-tab.tsx';

interface Tab {
  /** Its name in the address. */
  id: string;
  label(): string;
  View: ComponentType<TabProps>;
  /** Whether a source has anything for it. */
  fits?(props: TabProps): boolean;
}

/** The first shows where the address names none. */
export const TABS: [Tab, ...Tab[]] = [
  { id: 'overview', label: () => t.map, View: OverviewTab },
  { id: 'variants', label: () => t.variants, View: VariantsTab },
  { id: 'cases', label: () => t.cases, View: CasesTab },
  {
    id: 'attributes',
    label: () => cases.attributes,
    View: AttributesTab,
    fits: ({ choices }) => Boolean(choices?.attributes.length),
  },
  {
    id: 'resources',
    label: () => cases.resources,
    View: ResourcesTab,
    fits: ({ choices }) => Boolean(choices?.hasResources),
  },
  { id: 'conformance', label: () => conformance.tab, View: ConformanceTab },
  { id: 'improve', label: () => improvement.tab, View: ImproveTab, fits: ({ mined }) => mined.timing !== 'none' },
];
