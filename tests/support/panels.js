export const EXPENSES = {
  name: 'Expenses',
  fields: ['What', 'Day: date', 'Amount: number', 'Paid: yes/no', 'Kind: travel | meals?'],
  tiles: [
    { label: 'Total', of: 'sum', field: 'Amount' },
    { label: 'Unpaid', of: 'count', where: { field: 'Paid', is: 'no' } },
  ],
};

export const ROWS = [
  { What: '=차', Day: '2026-03-20', Amount: 1234.5, Paid: true, Kind: 'meals' },
  { What: 'Train', Day: '2026-04-02', Amount: -2000, Paid: false },
];

export const valuesOf = async (world, id) =>
  (await world.api('GET /api/panel/rows', { id, limit: 20_000 })).rows.map(({ values }) => values).toReversed();
