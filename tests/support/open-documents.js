// Flat OpenDocument files, from which LibreOffice writes Office files of its own.

const ODF = 'urn:oasis:names:tc:opendocument:xmlns';
const NAMESPACES = {
  ...Object.fromEntries(
    ['office', 'style', 'text', 'table', 'chart', 'presentation'].map((name) => [name, `${ODF}:${name}:1.0`]),
  ),
  draw: `${ODF}:drawing:1.0`,
  number: `${ODF}:datastyle:1.0`,
  svg: `${ODF}:svg-compatible:1.0`,
  fo: `${ODF}:xsl-fo-compatible:1.0`,
  of: `${ODF}:of:1.2`,
  xlink: 'http://www.w3.org/1999/xlink',
};
const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';
const PLACE = 'svg:x="9cm" svg:y="1cm" svg:width="5cm" svg:height="3cm"';
const PICTURE = `<draw:frame ${PLACE} text:anchor-type="as-char"><draw:image><office:binary-data>${PIXEL}</office:binary-data></draw:image></draw:frame>`;
const COMMENT = '<office:annotation><text:p>Check this</text:p></office:annotation>';

const flat = (kind, body, styles = '') =>
  `<office:document ${Object.entries(NAMESPACES)
    .map(([name, uri]) => `xmlns:${name}="${uri}"`)
    .join(' ')} office:version="1.3" office:mimetype="application/vnd.oasis.opendocument.${kind}">
  <office:automatic-styles>${styles}</office:automatic-styles><office:body><office:${kind}>${body}</office:${kind}></office:body></office:document>`;
const file = (...parts) => `<?xml version="1.0" encoding="UTF-8"?>\n${flat(...parts)}`;

const word = (text, more = '') =>
  `<table:table-cell office:value-type="string">${more}<text:p>${text}</text:p></table:table-cell>`;
const number = (value) =>
  `<table:table-cell office:value-type="float" office:value="${value}" table:content-validation-name="whole"/>`;
const formula = (text) => `<table:table-cell table:formula="of:=${text}"/>`;
const row = (...cells) => `<table:table-row>${cells.join('')}</table:table-row>`;

const CHART = `<draw:frame ${PLACE}><draw:object draw:notify-on-update-of-ranges="Plan.B2:Plan.B3">${flat(
  'chart',
  '<chart:chart chart:class="chart:bar"><chart:plot-area><chart:series chart:values-cell-range-address="Plan.B2:Plan.B3"/></chart:plot-area></chart:chart>',
)}</draw:object></draw:frame>`;

export const richSheet = file(
  'spreadsheet',
  `<table:content-validations><table:content-validation table:name="whole" table:condition="of:cell-content-is-whole-number() and cell-content()&gt;0"/></table:content-validations>
  <table:table table:name="Plan"><table:shapes>${PICTURE}${CHART}</table:shapes>
  ${row(word('Item'), word('Cost'))}
  ${row(word('Tea'), number(3), '<table:table-cell table:style-name="day" office:value-type="date" office:date-value="2026-03-01"/>')}
  ${row(word('Cups', COMMENT), number(4))}${row(word('Total'), formula('SUM([.B2:.B3])'))}${row(word('Double'), formula('grand*2'))}</table:table>
  <table:named-expressions><table:named-range table:name="grand" table:base-cell-address="$Plan.$A$1" table:cell-range-address="$Plan.$B$4"/></table:named-expressions>`,
  '<number:date-style style:name="iso"><number:year number:style="long"/><number:text>-</number:text><number:month/><number:text>-</number:text><number:day/></number:date-style><style:style style:name="day" style:family="table-cell" style:data-style-name="iso"/>',
);

export const richLetter = file(
  'text',
  `<text:h text:outline-level="1">Our teas</text:h>
  <text:p>We sell gre<text:span text:style-name="bold">en t</text:span>ea daily<text:note text:note-class="footnote"><text:note-body><text:p>But Sundays</text:p></text:note-body></text:note>${COMMENT}</text:p>
  <text:p>${PICTURE}<text:a xlink:type="simple" xlink:href="https://example.com/">Shop</text:a></text:p>
  <table:table><table:table-column table:number-columns-repeated="2"/>${row(word('Tea'), word('3'))}</table:table>`,
  '<style:style style:name="bold" style:family="text"><style:text-properties fo:font-weight="bold"/></style:style>',
);

export const richSlides = file(
  'presentation',
  `<draw:page><draw:frame ${PLACE}><draw:text-box><text:p>Spring teas</text:p></draw:text-box></draw:frame>${PICTURE}</draw:page>`,
);
