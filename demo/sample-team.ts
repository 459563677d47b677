import type { RouteReply } from '../src/contract/api.ts';

type Post = <Reply = { id: string }>(path: string, body: object | string) => Promise<Reply>;

const FILES = {
  'price-list.md':
    '# Price list\n\n| Tea | 50 g |\n|---|---|\n| Sejak green | 21.00 |\n| Barley | 2.50 |\n| Citron | 7.50 |\n',
  'suppliers/terms.md': '# Terms\n\nWe pay within 30 days. Cracked jars are replaced with the next order.\n',
};
const ORDERS = {
  name: 'Orders',
  fields: ['Tea: Sejak green | Barley | Citron', 'Tins: number', 'Paid: yes/no'],
  tiles: [
    { label: 'Tins', of: 'sum', field: 'Tins' },
    { label: 'Unpaid', of: 'count', where: { field: 'Paid', is: 'no' } },
  ],
};
const ROWS = [
  { Tea: 'Sejak green', Tins: 12, Paid: true },
  { Tea: 'Barley', Tins: 30, Paid: false },
];

/** A member who has not joined yet, with work that waits, a panel and a folder. Returns the end of their link. */
export async function sampleTeam(post: Post): Promise<string> {
  const email = 'buyer@example.com';
  await post('/api/me', { name: 'Shopkeeper' });
  const { person, code } = await post<RouteReply<'POST /api/person'>>('/api/person', { name: 'Buyer', email });
  const [folder, panel] = [await post('/api/folder', { name: 'Tea shop' }), await post('/api/panel', ORDERS)];
  for (const [file, text] of Object.entries(FILES))
    await post(`/api/folder/file?${new URLSearchParams({ ...folder, file })}`, text);
  await post('/api/panel/rows', { id: panel.id, add: ROWS });
  for (const [kind, { id }] of Object.entries({ folder, panel }))
    await post('/api/share', { kind, id, person: '*', right: 'edit' });
  await post('/api/variations', { ...folder, prompt: 'Raise the price of barley to 2.80' });
  await post('/api/handover', {
    to: person.id,
    text: 'Look over the new barley price in the Tea shop folder, and merge it if it is right.',
  });
  return `#${new URLSearchParams({ join: code, email })}`;
}
