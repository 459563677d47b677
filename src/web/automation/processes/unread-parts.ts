const REFERENCE = /Refs?$|^(incoming|outgoing)$/;

function parsed(xml: string): Document | undefined {
  const file = new DOMParser().parseFromString(xml.trimStart(), 'application/xml');
  return file.querySelector('parsererror') ? undefined : file;
}

/** Each element by a name that it keeps when the file is written anew: its id, or else its place under one that has an id. */
function byKey(file: Document): Map<string, Element> {
  const found = new Map([['', file.documentElement as Element]]);
  for (const [above, parent] of found) {
    // The library keeps all that other programs put in here.
    if (parent.localName === 'extensionElements') continue;
    const counts = new Map<string, number>();
    for (const child of parent.children) {
      const { id, localName } = child;
      const place = (counts.get(localName) ?? 0) + 1;
      counts.set(localName, place);
      // A shape goes by what it shows, since it may be moved to another diagram.
      const own = id || (child.hasAttribute('bpmnElement') && `${localName} ${child.getAttribute('bpmnElement')}`);
      found.set(own && !found.has(own) ? own : `${above}/${localName} ${place}`, child);
    }
  }
  return found;
}

/**
 * bpmn-js writes a file anew, without its comments, the tags that it does not know and the references that lead out of
 * the file. They are what `rewritten`, its text before any change, lacks. The function that this returns puts them back
 * into any later text, wherever the element that held them still is.
 */
export function keeperOfUnread(original: string, rewritten: string): (xml: string) => string {
  const [before, untouched] = [parsed(original), parsed(rewritten)];
  if (!before || !untouched) return (xml) => xml;
  const [read, elements] = [byKey(untouched), byKey(before)];
  const keys = new Map([...elements].map(([key, element]) => [element as Node, key]));
  const isUnread = (node: Node) =>
    node instanceof Comment ||
    (node instanceof Element && keys.has(node) && !read.has(keys.get(node) ?? '') && !REFERENCE.test(node.localName));
  const losses = [...elements].flatMap(([key, element]) => {
    const twin = read.get(key);
    if (!twin) return [];
    const nodes = [...element.childNodes].filter(isUnread);
    const references = [...element.attributes].filter(({ name }) => name.endsWith('Ref') && !twin.hasAttribute(name));
    return nodes.length + references.length > 0 ? { key, kind: element.localName, nodes, references } : [];
  });
  const outermost = [...before.childNodes].filter(isUnread);
  if (losses.length + outermost.length === 0) return (xml) => xml;

  return (xml) => {
    const after = parsed(xml);
    if (!after) return xml;
    const now = byKey(after);
    after.documentElement.before(...outermost.map((node) => after.importNode(node)));
    for (const { key, kind, nodes, references } of losses) {
      const holder = now.get(key);
      for (const node of nodes) {
        const next = now.get(keys.get((node as Element).nextElementSibling as Node) ?? '?');
        holder?.insertBefore(after.importNode(node, true), next?.parentNode === holder ? next : null);
      }
      for (const { name, value } of references)
        if (holder?.localName === kind && !holder.hasAttribute(name)) holder.setAttribute(name, value);
    }
    return new XMLSerializer().serializeToString(after);
  };
}
