import { type Script, use } from './script.ts';
import type { Heard } from './scripted-model.ts';

export const ASSISTANT_SAMPLE = [
  'Plan a tea tasting for twelve guests',
  'Write a note to our supplier that the citron jars arrived cracked',
  'Back to the tasting: how much barley for the guests?',
  'Make the budget for the tasting as a spreadsheet',
];

const TASTING =
  '| Tea | Water | Steep |\n|---|---|---|\n| Sejak green | 70°C | 2 min |\n| Barley | 100°C | 10 min |\n| Citron | 85°C | at once |';
const SKILL = `---
name: tea-tasting
description: Plan a tasting for a number of guests
---
Order the teas from light to sweet, and allow 5 g of each for a guest.`;
const HELP =
  'This is the **demo**: the tools and the sandbox are real, but the model follows a script. Ask about the *tasting* or the *supplier*, or write "Every Monday at 9, list the week\'s orders".';

const BUDGET = [
  {
    op: 'set',
    at: 'A1',
    values: [
      ['Item', 'Amount', 'Price', 'Cost'],
      ['Sejak green (g)', 60, 0.42],
      ['Barley (g)', 60, 0.05],
      ['Citron tea (jars)', 2, 7.5],
      ['Rice cakes', 24, 0.8],
      ['Total', null, null, { formula: 'SUM(D2:D5)' }],
    ],
  },
  { op: 'formula', at: 'D2:D5', formula: 'B2*C2' },
  { op: 'format', at: 'C2:D6', numberFormat: '#,##0.00' },
  { op: 'format', at: 'A1:D1', bold: true, fill: '#e3f1ee' },
  { op: 'format', at: 'A6:D6', bold: true },
];
const PER_GUEST = [
  { op: 'set', at: 'A7', values: [['Per guest', null, null, { formula: 'D6/12' }]] },
  { op: 'format', at: 'D7', numberFormat: '#,##0.00' },
];

const SCENES: [RegExp, Script][] = [
  [
    /price of barley/i,
    [
      use('edit_file', { path: 'price-list.md', old_text: 'Barley | 2.50', new_text: 'Barley | 2.80' }),
      { text: 'Barley is now 2.80. Compare it, and merge it into the folder.' },
    ],
  ],
  [
    /per guest/i,
    [use('office_apply_ops', { path: 'budget.xlsx', ops: PER_GUEST }), { text: 'Row 7 has the cost per guest.' }],
  ],
  [
    /budget/i,
    [
      use('office_create', { path: 'budget.xlsx', ops: BUDGET }),
      { text: 'Here it is. Open it, and ask me to *add the cost per guest*.' },
    ],
  ],
  [/how much/i, [{ text: 'Twelve guests at 5 g each need **60 g** of barley.' }]],
  [
    /tasting/i,
    [
      use('write_file', { path: 'tasting.md', content: `# Tea tasting\n\n${TASTING}\n` }),
      { text: 'Three teas, from light to sweet. The order is in `tasting.md`.' },
    ],
  ],
  [/supplier/i, [{ text: '> Three jars of citron tea arrived cracked. Could you replace them with the next order?' }]],
];

/** The letter of the option that names the same topic as the message, or else of the new topic. */
function route(question: string): string {
  const [message = '', ...lines] = question.split('\n');
  const topic = /tasting|supplier/i.exec(message)?.[0].toLowerCase();
  const options = lines.filter((line) => /^[A-Z]\. /.test(line));
  return (options.find((line) => topic && line.toLowerCase().includes(topic)) ?? options.at(-1) ?? '').charAt(0);
}

export function assistantScene([first]: Heard[], prompt: string): Script {
  const instructions = first && 'text' in first ? first.text : '';
  if (instructions.startsWith('Turn this conversation')) return [{ text: SKILL }];
  if (instructions.startsWith('Sort the message')) return [{ text: '{"kind":"work"}' }];
  if (instructions.startsWith('Answer with the letter')) return [{ text: route(prompt) }];
  return SCENES.find(([pattern]) => pattern.test(prompt))?.[1] ?? [{ text: HELP }];
}
