import { drawOutline } from '../src/server/automation/processes/definitions.ts';
import { Outline } from '../src/server/automation/processes/outlines/outline.ts';

const HOUR_MS = 3_600_000;
const ORDERS = 40;

export const sampleProcess = () =>
  drawOutline(
    Outline.parse({
      name: 'Buy tea',
      form: ['Tea: text'],
      steps: [
        { name: 'Get a quote', role: 'Buyer', form: ['Price: number'] },
        { name: 'Taste a sample', role: 'Taster', form: ['Taste: fine | dull'] },
        { name: 'Check the stock', role: 'Warehouse', after: ['Get a quote'], form: ['Tins left: number'] },
        {
          name: 'Approve',
          role: 'Owner',
          after: ['Taste a sample', 'Check the stock'],
          form: ['Note: long text?'],
          decision: { accept: 'Order it', reject: 'Ask again', backTo: 'Get a quote' },
        },
      ],
    }),
  );

/** Made-up orders, of which each fifth is packed twice. A step has its hours of waiting and of work. */
export function sampleLog(): string {
  const rows = ['case,activity,start,end'];
  for (let order = 1; order <= ORDERS; order++) {
    const packing = [
      ['Pack', 2 + (order % 3), 1],
      ['Inspect', 3 + (order % 7) * 2, 0.5],
    ] as const;
    const steps = [
      ['Take the order', 0, 0.25] as const,
      ...packing,
      ...(order % 5 ? [] : packing),
      ['Ship', 4, 1] as const,
    ];
    let time = Date.UTC(2026, 0, order, 9);
    const after = (hours: number) => new Date((time += hours * HOUR_MS)).toJSON();
    for (const [name, wait, work] of steps) rows.push([order, name, after(wait), after(work)].join());
  }
  return rows.join('\n');
}
