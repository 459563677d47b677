import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import { useNavigate } from '@tanstack/react-router';
import type { ModdleElement } from 'bpmn-js/lib/model/Types.js';
import Modeler from 'bpmn-js/lib/Modeler.js';
import { Scan } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { toast } from 'sonner';
import type { Process } from '../../../contract/automation/processes.ts';
import { editorPhrase } from '../../i18n/bpmn-editor.ts';
import { t as common } from '../../i18n/common.ts';
import { t } from '../../i18n/processes.ts';
import { type ApiError, api, attempt, refresh } from '../../platform/api.ts';
import { currentLanguage } from '../../platform/language.ts';
import { stored } from '../../platform/stored.ts';
import { Bar } from '../../ui/bar.tsx';
import { Button, IconButton } from '../../ui/button.tsx';
import { FormDialog, openDialog } from '../../ui/dialog.tsx';
import { Input } from '../../ui/input.tsx';
import { useSettled } from '../../ui/use-settled.ts';
import { type BpmnElement, OPTIONS, fit, service } from './canvas.ts';
import { DiagramChoice, diagramsOf } from './diagram-choice.tsx';
import { Findings } from './findings.tsx';
import { Properties } from './properties.tsx';
import { keeperOfUnread } from './unread-parts.ts';

const PALETTE_PX = 110;
const CHECK_AFTER_MS = 600;
const BLANK = `<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" xmlns:bpmndi="http://www.omg.org/spec/BPMN/20100524/DI" xmlns:dc="http://www.omg.org/spec/DD/20100524/DC" id="Definitions_1" targetNamespace="urn:madang:process">
<process id="Process_1" isExecutable="true"><startEvent id="Start"/></process><bpmndi:BPMNDiagram><bpmndi:BPMNPlane bpmnElement="Process_1">
<bpmndi:BPMNShape bpmnElement="Start"><dc:Bounds x="160" y="160" width="36" height="36"/></bpmndi:BPMNShape></bpmndi:BPMNPlane></bpmndi:BPMNDiagram></definitions>`;

function translate(text: string, values: Record<string, string> = {}): string {
  const phrase = editorPhrase(text, currentLanguage());
  return phrase.replace(/\{(\w+)}/g, (whole, name: string) => values[name] ?? whole);
}

const writtenBy = async (modeler: Modeler) => (await modeler.saveXML({ format: true })).xml ?? '';

const scopesIn = (scope: ModdleElement): ModdleElement[] => [scope, ...(scope.flowElements ?? []).flatMap(scopesIn)];

/** A flow that lacks an end cannot be drawn, and so cannot be selected and deleted as others are. */
function offerToDelete(modeler: Modeler, flowId: string): void {
  const elements: ModdleElement[] = modeler.getDefinitions().rootElements.flatMap(scopesIn);
  const flow = elements.find(({ id, $type }) => id === flowId && $type === 'bpmn:SequenceFlow');
  if (!flow) return;
  const remove = async () =>
    service(modeler, 'modeling').updateModdleProperties(service(modeler, 'canvas').getRootElement(), flow.$parent, {
      flowElements: flow.$parent.flowElements.filter((each: ModdleElement) => each !== flow),
    });
  openDialog(<FormDialog danger title={t.deleteUndrawnFlow} action={common.delete} onSubmit={remove} />);
}

interface Draft {
  base?: number;
  xml?: string;
  name?: string;
}

/** What is not saved stays in this browser, until it is saved or cancelled. */
export function Editor({ process }: { process?: Process }) {
  const container = useRef<HTMLDivElement>(null);
  const navigate = useNavigate();
  const [{ id, version, xml: first = BLANK }] = useState<Partial<Process>>(process ?? {});
  const draft = stored<Draft | undefined>(`edit:process:${id ?? 'new'}`, undefined);
  const [base] = useState(draft.get()?.base ?? version);
  const [name, setName] = useState(draft.get()?.name ?? process?.name ?? t.newProcess);
  const [{ modeler, element }, setPicked] = useState<{ modeler?: Modeler; element?: BpmnElement }>({});
  const [drawn, setDrawn] = useState(draft.get()?.xml ?? first);
  const [place, setPlace] = useState(0);
  const withUnread = useRef((xml: string) => xml);
  const settled = useSettled(drawn, CHECK_AFTER_MS);
  const { data: check } = useQuery({
    queryKey: ['process check', id, settled],
    queryFn: () => api('POST /api/process/check', { id, xml: settled }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });

  useEffect(() => {
    const made = new Modeler({
      ...OPTIONS,
      container: container.current as HTMLElement,
      additionalModules: [{ translate: ['value', translate] }],
    });
    made.on('selection.changed', ({ newSelection: [picked, other] }: { newSelection: BpmnElement[] }) =>
      setPicked({ modeler: made, element: other ? undefined : (picked?.labelTarget ?? picked) }),
    );
    made.on('commandStack.changed', () => {
      setPicked((old) => ({ ...old }));
      attempt(
        writtenBy(made).then((written) => {
          const xml = withUnread.current(written);
          setDrawn(xml);
          draft.set({ ...draft.get(), base, xml });
        }),
      );
    });
    const opened = draft.get()?.xml ?? first;
    attempt(
      made.importXML(opened).then(async () => {
        withUnread.current = keeperOfUnread(opened, await writtenBy(made));
        if (first !== BLANK) fit(made, { left: PALETTE_PX, isReadable: true });
        setPicked({ modeler: made });
      }),
    );
    return () => made.destroy();
  }, [draft, first, base]);

  function leave(processId = id) {
    draft.set();
    return processId
      ? navigate({ to: '/processes/$processId', params: { processId } })
      : navigate({ to: '/runs', search: { show: 'processes' } });
  }
  async function write(from: Modeler, onTopOf?: number) {
    const xml = withUnread.current(await writtenBy(from));
    const saved = await api('POST /api/process', { id, base: onTopOf, name, xml });
    await refresh('GET /api/process');
    await leave(saved.id);
  }
  const save = useMutation({
    mutationFn: (from: Modeler) => write(from, base),
    onError: (error: ApiError, from) =>
      error.status === 409
        ? openDialog(
            <FormDialog
              title={error.message}
              description={t.replacesNewer}
              action={common.save}
              onSubmit={() => write(from)}
            />,
          )
        : toast.error(error.message),
  });
  const cancel = () =>
    draft.get()
      ? openDialog(<FormDialog danger title={t.discardTitle} action={t.discard} onSubmit={() => leave()} />)
      : void leave();
  function rename(to: string) {
    setName(to);
    draft.set({ ...draft.get(), base, name: to });
  }
  async function open(from: Modeler, next: number) {
    await from.open(diagramsOf(from)[next]);
    fit(from, { left: PALETTE_PX, isReadable: true });
    setPlace(next);
    setPicked({ modeler: from });
  }
  async function pick(from: Modeler, elementId: string) {
    const showing = diagramsOf(from).findIndex(({ plane }) =>
      plane.planeElement.some(({ bpmnElement }: { bpmnElement?: { id: string } }) => bpmnElement?.id === elementId),
    );
    if (showing >= 0 && showing !== place) await open(from, showing);
    const found = service(from, 'elementRegistry').get(elementId);
    if (!found) return offerToDelete(from, elementId);
    if (!found.parent) return;
    service(from, 'canvas').scrollToElement(found);
    service(from, 'selection').select(found);
  }
  // A condition's fault is told of the element that its flow leaves.
  const isOfPicked = (found: { id: string }) => !element || [element.id, element.source?.id].includes(found.id);

  return (
    <>
      <Bar className="h-12 gap-2 px-2 pointer-coarse:h-13">
        <Input
          aria-label={common.name}
          maxLength={80}
          className="max-w-80"
          value={name}
          onChange={({ target }) => rename(target.value)}
        />
        {modeler && <DiagramChoice viewer={modeler} place={place} onChange={(next) => attempt(open(modeler, next))} />}
        <span className="flex-1" />
        <Button onClick={cancel}>{common.cancel}</Button>
        <Button variant="primary" disabled={!modeler || save.isPending} onClick={() => modeler && save.mutate(modeler)}>
          {common.save}
        </Button>
      </Bar>
      <div className="flex min-h-0 flex-1 max-md:flex-col">
        <section aria-label={t.diagram} className="relative isolate min-h-0 flex-1 bg-card">
          <div ref={container} className="bpmn absolute inset-0" />
          {modeler && (
            <div className="absolute top-1 right-1">
              <IconButton icon={Scan} label={t.fit} onClick={() => fit(modeler, { left: PALETTE_PX })} />
            </div>
          )}
        </section>
        <div className="flex shrink-0 flex-col gap-3 overflow-y-auto p-3 text-[13px] *:shrink-0 max-md:max-h-[40%] max-md:border-t md:w-80 md:border-l">
          {modeler && element ? (
            <Properties key={element.id} modeler={modeler} element={element} processId={id} />
          ) : (
            <p className="text-[13px] text-muted">{t.pickElement}</p>
          )}
          {check && (
            <Findings
              unsupported={check.unsupported.filter(isOfPicked)}
              notes={check.notes.filter(isOfPicked)}
              onPick={modeler && !element ? (elementId) => attempt(pick(modeler, elementId)) : undefined}
            />
          )}
        </div>
      </div>
    </>
  );
}
