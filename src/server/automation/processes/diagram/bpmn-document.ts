import { type Document, type Element, parseXmlDocument, serializeToWellFormedString } from 'slimdom';
import { messageOf } from '../../../platform/errors.ts';
import { problems } from '../problems.ts';

export type { Element };

export const NAMESPACES = {
  model: 'http://www.omg.org/spec/BPMN/20100524/MODEL',
  drawing: 'http://www.omg.org/spec/BPMN/20100524/DI',
  bounds: 'http://www.omg.org/spec/DD/20100524/DC',
  waypoint: 'http://www.omg.org/spec/DD/20100524/DI',
};

/** A reference may have a prefix, which an id never has. */
const idIn = (reference: string | null) => reference?.trim().replace(/^.*:/, '');

export const childrenOf = (parent: Element, ...names: string[]) =>
  parent.children.filter(({ localName }) => names.includes(localName));

const indentOf = ({ previousSibling: space }: Element) =>
  space?.nodeName === '#text' && !space.textContent?.trim() ? space : undefined;

/** On a line of its own, if the file has such lines. */
export function putAfter(sibling: Element, element: Element): void {
  sibling.after(indentOf(sibling)?.textContent ?? '', element);
}

export function remove(element: Element): void {
  const indent = indentOf(element);
  indent?.parentNode?.removeChild(indent);
  element.remove();
}

/** A BPMN file that is changed in place, because a model read from it would lose its comments and more. */
export class BpmnDocument {
  readonly #document: Document;
  readonly #declaration: string;

  constructor(xml: string) {
    this.#declaration = /^<\?xml[^>]*>\s*/.exec(xml.trimStart())?.[0] ?? '';
    try {
      this.#document = parseXmlDocument(xml.trimStart());
    } catch (error) {
      throw problems.notBpmn({ reason: messageOf(error).slice(0, 300) });
    }
  }

  all(namespace: keyof typeof NAMESPACES, name = '*'): Element[] {
    return this.#document.getElementsByTagNameNS(NAMESPACES[namespace], name);
  }

  byId(id: string | null): Element | undefined {
    return this.all('model').find((each) => each.getAttribute('id') === idIn(id));
  }

  /** The elements that name `target` in one of these attributes. */
  naming(target: Element, ...attributes: string[]): Element[] {
    const id = target.getAttribute('id');
    return [...this.all('model'), ...this.all('drawing')].filter((each) =>
      attributes.some((attribute) => idIn(each.getAttribute(attribute)) === id),
    );
  }

  /** The elements of these names whose text names `target`, as a lane's entries do. */
  listing(target: Element, ...names: string[]): Element[] {
    const id = target.getAttribute('id');
    return names.flatMap((name) => this.all('model', name)).filter(({ textContent }) => idIn(textContent) === id);
  }

  create(namespace: keyof typeof NAMESPACES, name: string, attributes: Record<string, string | number> = {}): Element {
    const prefix = this.#document.documentElement?.lookupPrefix(NAMESPACES[namespace]);
    const element = this.#document.createElementNS(NAMESPACES[namespace], prefix ? `${prefix}:${name}` : name);
    for (const [attribute, value] of Object.entries(attributes)) element.setAttribute(attribute, String(value));
    return element;
  }

  freeId(stem: string): string {
    const taken = new Set(this.#document.getElementsByTagName('*').map((each) => each.getAttribute('id')));
    let number = 1;
    while (taken.has(`${stem}_${number}`)) number++;
    return `${stem}_${number}`;
  }

  toString(): string {
    return this.#declaration + serializeToWellFormedString(this.#document);
  }
}
