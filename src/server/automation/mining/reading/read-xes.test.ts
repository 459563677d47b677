import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import iconv from 'iconv-lite';
import { SaxesParser } from 'saxes';
import { afterAll, expect, test } from 'vitest';
import { Desk } from '../../../../../tests/support/documents.js';
import { readLog } from './read.ts';
import { XmlScanner } from './xml-scanner.ts';
import { BrokenXml } from './xml-syntax.ts';

const desk = new Desk();
afterAll(() => desk[Symbol.dispose]());

const read = (content, options = {}) => readLog({ ...desk.write('log.xes', content), options });
const pathOf = async (content, options) => {
  const { activityOf, activities } = await read(content, options);
  return Array.from(activityOf, (activity) => activities[activity]).join(' ');
};
const text = (key, value) => `<string key="${key}" value="${value}"/>`;
const at = (hour) => `<date key="time:timestamp" value="2026-01-05T${hour}:00:00Z"/>`;
const event = (name, ...rest) => `<event>${text('concept:name', name)}${rest.join('')}</event>\n`;
const logOf = (...events) => `<log>\n<trace>${text('concept:name', '1')}\n${events.join('')}</trace></log>`;
const staged = (name, stage, hour, ...rest) => event(name, text('lifecycle:transition', stage), at(hour), ...rest);

test('only true words of a lifecycle count, and an instance says which start has ended', async () => {
  const statuses = [
    staged('Queued', 'Awaiting Assignment', 10),
    staged('Accepted', 'In Progress', 11),
    staged('Accepted', 'Assigned', 12),
    staged('Accepted', 'Starting up', 13),
  ];
  expect(await pathOf(logOf(...statuses))).toBe('Queued Accepted Accepted Accepted');
  const twice = [
    ['START', 10, 1],
    ['START', 11, 2],
    ['COMPLETE', 12, 2],
    ['ate_abort', 15, 1],
  ];
  const { starts, ends } = await read(
    logOf(...twice.map(([stage, hour, id]) => staged('a', stage, hour, text('concept:instance', id)))),
  );
  expect(Array.from(ends, (end, place) => (end - starts[place]) / 3_600_000)).toEqual([5, 1]);
});

test('a log without times keeps its order, and one with a gap names the line', async () => {
  expect(await read(logOf(event('b'), event('a')))).toMatchObject({ timing: 'none', activities: ['b', 'a'] });
  await expect(read(logOf(event('b', at(10)), event('a')))).rejects.toThrow('Line 4 has no "time:timestamp"');
  const spelt = logOf(event('a', '<date key="When" value="01/02/2026 10:00"/>'));
  await expect(read(spelt, { time: 'When' })).rejects.toThrow('Row 3: the date "01/02/2026 10:00" is ambiguous');
  expect([...(await read(spelt, { time: 'When', dates: 'mdy' })).ends]).toEqual([Date.UTC(2026, 0, 2, 10)]);
});

test('globals and nested attributes are no events, and attributes keep their types', async () => {
  const log = await read(`<?xml version="1.0"?><!DOCTYPE log [<!ENTITY firm "A &amp; B">]>
    <x:log xmlns:x="http://www.xes-standard.org/"><global scope="event">${text('concept:name', 'Unnamed')}${at(23)}</global>
    ${text('concept:name', 'The log')}<!-- ${event('In a comment')} --><![CDATA[${event('In a section')}]]>
    <x:trace><x:event><int key="Count" value="3"/><id key="Id" value="007"/><int key="Card" value="12345678901234567"/>${at(10)}
      <string value='&firm; &#x1F600;>"' key='concept:name'>${text('concept:name', 'Nested')}</string>
      <list key="Items"><values>${text('Item', 'a')}</values></list></x:event>
      <event>${at(11)}</event><float key="Amount" value="1.5e3"/></x:trace>
    <trace>${text('concept:name', 'Empty')}</trace></x:log>`);
  expect(log).toMatchObject({ caseNames: ['#0'], activities: ['A & B 😀>"', 'Unnamed'] });
  expect(log.caseAttributes).toMatchObject([{ name: 'Amount', values: Float64Array.of(1500) }]);
  expect(log.eventAttributes).toMatchObject([{ kind: 'number' }, { texts: ['007'] }, { texts: ['12345678901234567'] }]);
  expect(log.reading.columns).toContainEqual({ name: 'Items', use: 'leftOut' });
  expect(log.reading.notes).toMatchObject([{ what: 'noEvents', examples: [{ text: 'Empty' }] }]);
});

test('a log that declares no encoding, or a false one, is read as a table would be', async () => {
  const name = 'Prüfung der Verträge für Köln';
  expect(await pathOf(Buffer.from(logOf(event(name)), 'latin1'))).toBe(name);
  expect(await pathOf(`<?xml version="1.0" encoding="ISO-8859-1"?>${logOf(event(name))}`)).toBe(name);
});

test('a classifier names the activity where it is chosen, or where events have no name', async () => {
  const classified = logOf(event('a', text('The kind', 'x')), event('a', text('The kind', 'y'))).replace(
    '<log>',
    `<log><classifier name="Both" keys="concept:name 'The kind'"/>`,
  );
  expect([await pathOf(classified), await pathOf(classified, { activity: 'Both' })]).toEqual(['a a', 'a+x a+y']);
  expect(await pathOf(classified.replaceAll('concept:name', 'Step'))).toBe('a+x a+y');
});

test('traces of one name stay apart, and events outside traces need a column for their case', async () => {
  const trace = `<trace>${text('concept:name', '1')}${event('a')}</trace>`;
  expect((await read(`<log>${trace}${trace}</log>`)).caseNames).toEqual(['1', '1#1']);
  const loose = `<log>${event('a', text('Nr', '7'))}</log>`;
  await expect(read(loose)).rejects.toThrow('(--case)');
  expect((await read(loose, { case: 'Nr' })).caseNames).toEqual(['7']);
});

test.each([
  ['ISO-8859-1', 'Prüfung'],
  ['EUC-KR', '접수'],
  ['Shift_JIS', '受付'],
  ['UTF-16', '受理'],
  ['UTF-8', '😀'],
])('a log in %s is read, gzipped too', async (encoding, name) => {
  const bytes = iconv.encode(`<?xml version="1.0" encoding="${encoding}"?>${logOf(event(name))}`, encoding, {
    addBOM: true,
  });
  for (const content of [bytes, gzipSync(bytes)]) expect(await pathOf(content)).toBe(name);
});

test.each([
  [logOf(event('a')).replace('</trace></log>', ''), 'the file ends before </trace>'],
  [logOf(event('a'), event('A & B')), 'In line 4, "&" stands for no character'],
  [logOf(event('a')).replace('</event>', ''), '</trace> does not close <event>'],
  [logOf(event('a')).repeat(2), '<log> comes after the end'],
  ['<?xml version="1.0"?><definitions/>', 'XES begins with <log>'],
  [`<!DOCTYPE log [<!ENTITY a SYSTEM "log.xes">]>${logOf(event('&a;'))}`, '"&a;" stands for no character'],
  [gzipSync(logOf(event('a'))).subarray(0, -12), 'cannot be read'],
  [`<!DOCTYPE log [${'<!-- a -->'.repeat(50)}`, 'ends too soon'],
  [`<log>${'<a>'.repeat(2000)}`, 'too deep'],
  ['<log/>', 'holds no events'],
])('a broken file is refused (%#)', (content, message) => expect(read(content)).rejects.toThrow(message));

function scanned(bytes, size) {
  const seen = [];
  const scanner = new XmlScanner({
    meaningOf: (name, attributes) => [name, attributes.get('key')],
    open: (meaning, _depth, _line, { bytes: value }, from, to) =>
      seen.push([...meaning, value.toString('utf8', from, to)]),
    close: () => seen.push('end'),
  });
  try {
    for (let from = 0; from < bytes.length; from += size) scanner.write(bytes.subarray(from, from + size));
    scanner.end();
  } catch (error) {
    if (error instanceof BrokenXml) return 'broken';
    throw error;
  }
  return seen;
}

function parsed(xml) {
  const [seen, parser] = [[], new SaxesParser()];
  parser.on('opentag', ({ name, attributes: { key, value = '' } }) => seen.push([name, key, value]));
  parser.on('closetag', () => seen.push('end'));
  try {
    parser.write(xml).close();
  } catch {
    return 'broken';
  }
  return seen;
}

test('the scanner agrees with a general XML parser, however the bytes are cut, also on damaged files', async () => {
  const value = fc.string({
    unit: fc.constantFrom(...'ab 승>/\n\t', '\r\n', '&amp;', '&#10;', '&quot;'),
    maxLength: 4,
  });
  const element = fc
    .tuple(
      fc.constantFrom(
        '<a key="k" value="#"/>',
        `<a value='"#' key='k' />`,
        '<b key="#">#</b >',
        '\n <a key="k" value="#"></a>',
        '<!--<a/>-->',
        '<![CDATA[<]]>',
        '<?a b?>',
      ),
      value,
    )
    .map(([shape, inner]) => shape.replaceAll('#', () => inner));
  const damage = fc.option(fc.tuple(fc.nat(), fc.constantFrom('', '<', '>', '"', "'", '&', '/', '=')), { freq: 2 });
  await fc.assert(
    fc.property(
      fc.array(element, { maxLength: 12 }),
      damage,
      fc.integer({ min: 1, max: 300 }),
      (elements, hit, size) => {
        const whole = `<log>${elements.join('')}</log>`;
        const place = hit ? hit[0] % whole.length : 0;
        const xml = hit ? whole.slice(0, place) + hit[1] + whole.slice(place + 1) : whole;
        expect(scanned(Buffer.from(xml), size)).toEqual(parsed(xml));
      },
    ),
    { numRuns: Number(process.env.RUNS ?? 1500), seed: 1 },
  );
});
