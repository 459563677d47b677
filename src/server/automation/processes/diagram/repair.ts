import { type Edit, type Span, type Tag, edited, tagsIn } from './xml-tags.ts';

const STANDARD = /^http:\/\/www\.omg\.org\/spec\/(BPMN|DD)\/20100524\//;
/** As the BPMN libraries demand it, here and in the page. */
const LEGAL_ID = /^([a-z][\w.-]*:)?[a-z_][\w.-]*$/i;
const REFERENCE =
  /^(?!structureRef|implementationRef)\w+Refs?$|^(default|(bpmn|called|source|target)Element|labelStyle|incoming|outgoing|source|target)$/;
const FLOW_NODE = /^task$|(Task|Event|Gateway|[sS]ubProcess)$|^(callActivity|transaction)$/;
const NEEDS_ID = /^(process|collaboration|participant|lane|\w+Flow|association|textAnnotation)$/;
const EXPRESSION = /^(conditionExpression|time(Date|Duration|Cycle)|(\w+C|c)ondition|loopCardinality)$/;
const YES_OR_NO = /^(is[A-Z]\w+|cancelActivity|triggeredByEvent|testBefore|parallelMultiple|instantiate)$/;
const VERBATIM = String.raw`<!--[^]*?(?:-->|$)|<!\[CDATA\[[^]*?(?:]]>|$)`;
const BARE_AMPERSAND = new RegExp(String.raw`${VERBATIM}|&(?!#?\w+;)`, 'g');
const TWO_EXTENSIONS = new RegExp(String.raw`${VERBATIM}|</((?:[\w.-]+:)?extensionElements)>(\s*)<\1>`, 'g');

/** Other programs write what is no XML, such as "R&D", or what the libraries would drop in silence. */
function wellFormed(xml: string): string {
  return xml
    .replace(BARE_AMPERSAND, (found) => (found === '&' ? '&amp;' : found))
    .replace(TWO_EXTENSIONS, (found, _, between?: string) => between ?? found);
}

/** Each stands once, with no spaces around its equals sign and no no-break space from a web page before it. */
function withPlainAttributes(xml: string): string {
  const edits = tagsIn(xml).flatMap(({ attributes, repeats }) => [
    ...repeats.map((span) => ({ ...span, text: '' })),
    ...attributes.entries().flatMap(([key, { sign }]) => {
      const from = sign.from - key.length - 1;
      return sign.to - sign.from > 1 || xml[from] === '\u00a0' ? [{ from, to: sign.to, text: ` ${key}=` }] : [];
    }),
  ]);
  return edited(xml, [...edits]);
}

/** The standard's own tags, without what other programs put in `extensionElements`. */
function standardTags(xml: string): Tag[] {
  const tags: Tag[] = [];
  const open: { prefixes: Set<string>; isExtension: boolean }[] = [];
  for (const tag of tagsIn(xml)) {
    if (tag.kind === 'close') {
      open.pop();
      continue;
    }
    let { prefixes = new Set<string>(), isExtension = false } = open.at(-1) ?? {};
    for (const [key, { value }] of tag.attributes) {
      const prefix = key.slice('xmlns:'.length);
      if (/^xmlns(:|$)/.test(key) && STANDARD.test(value) !== prefixes.has(prefix))
        prefixes = prefixes.symmetricDifference(new Set([prefix]));
    }
    if (!isExtension && prefixes.has(tag.prefix ?? '')) tags.push(tag);
    isExtension ||= tag.name === 'extensionElements';
    if (tag.kind === 'open') open.push({ prefixes, isExtension });
  }
  return tags;
}

/** Of those that share an id, the first by this rank keeps it, since references most likely mean that one. */
const rankOf = ({ name }: Tag) =>
  FLOW_NODE.test(name) ? 0 : /^(process|sequenceFlow)$/.test(name) ? 1 : name.startsWith('BPMN') ? 3 : 2;

/** Gives each element an id that is legal and its own. Returns what each written id has become. */
function mendIds(tags: Tag[], edits: Edit[]): Map<string, string> {
  const taken = new Set(tags.map(({ attributes }) => attributes.get('id')?.value));
  const ids = new Map<string, string>();
  const fresh = (written: string) => {
    const plain = `_${written.replace(/[^\w.-]/g, '')}`;
    let id = plain;
    for (let number = taken.size; taken.has(id); number++) id = `${plain}_${number}`;
    taken.add(id);
    return id;
  };
  for (const tag of tags.toSorted((a, b) => rankOf(a) - rankOf(b))) {
    const written = tag.attributes.get('id');
    if (!written?.value && !FLOW_NODE.test(tag.name) && !NEEDS_ID.test(tag.name)) continue;
    if (!written) {
      const end = tag.to - (tag.kind === 'empty' ? 2 : 1);
      edits.push({ from: end, to: end, text: ` id="${fresh(tag.name)}"` });
      continue;
    }
    const key = written.value.trim();
    // Nobody can tell which of two steps with one id a flow means, so such a file is refused.
    const shared = FLOW_NODE.test(tag.name) && key ? ids.get(key) : undefined;
    const id = shared ?? (LEGAL_ID.test(written.value) && !ids.has(key) ? key : fresh(key));
    if (key && !ids.has(key)) ids.set(key, id);
    if (id !== written.value) edits.push({ ...written, text: id });
  }
  return ids;
}

/**
 * Mends what other programs write and the BPMN libraries would drop in silence: ids that are illegal, missing or used
 * twice, references with a prefix or spaces, expressions of an unknown type, and "1" or "True", which they read as false.
 * A file without these comes back as it is.
 */
export function repaired(written: string): string {
  const xml = withPlainAttributes(wellFormed(written));
  const [tags, edits] = [standardTags(xml), [] as Edit[]];
  const ids = mendIds(tags, edits);
  const mendReference = (span: Span) => {
    const text = xml.slice(span.from, span.to);
    const id = ids.get(text.trim()) ?? ids.get(text.trim().replace(/^[^:#]*[:#]/, ''));
    if (id && id !== text) edits.push({ ...span, text: id });
  };
  for (const tag of tags) {
    for (const [name, span] of tag.attributes) {
      if (REFERENCE.test(name)) mendReference(span);
      if (YES_OR_NO.test(name) && span.value !== 'true' && /^(1|true)$/i.test(span.value.trim()))
        edits.push({ ...span, text: 'true' });
    }
    if (tag.kind === 'open' && REFERENCE.test(tag.name)) mendReference({ from: tag.to, to: xml.indexOf('<', tag.to) });
    const type = EXPRESSION.test(tag.name) ? tag.attributes.get('xsi:type') : undefined;
    const prefix = tag.prefix ? `${tag.prefix}:` : '';
    if (type && type.value !== `${prefix}tExpression` && type.value !== `${prefix}tFormalExpression`)
      edits.push({ ...type, text: `${prefix}tFormalExpression` });
  }
  return edited(xml, edits);
}
