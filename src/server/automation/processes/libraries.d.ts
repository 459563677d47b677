declare module 'bpmn-moddle' {
  export class BpmnModdle {
    constructor(extensions: Record<string, object>);
    fromXML(xml: string): Promise<{ rootElement: unknown; warnings: { message: string }[] }>;
    toXML(element: object, options: { format: boolean }): Promise<{ xml: string }>;
    getPackages(): { types: { name: string; properties?: { name: string }[] }[] }[];
    create(type: string, properties?: object): unknown;
  }
}
