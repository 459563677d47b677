import type { ComponentType } from 'react';
import { slots } from '../../ui/slots.ts';

export const MiningSlots = slots<{
  Diagram: ComponentType<{
    xml: string;
    marks: Map<string, string>;
    badges: Map<string, { text: string; onClick(): void }>;
    className: string;
  }>;
}>();
