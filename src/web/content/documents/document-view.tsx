import { useMutation, useQuery } from '@tanstack/react-query';
import { useBlocker } from '@tanstack/react-router';
import { AtSign, Download, History, Printer } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { toast } from 'sonner';
import { useStore } from 'zustand';
import type { Document, Selection } from '../../../contract/content/documents.ts';
import { useAllProjects } from '../../conversations/projects/index.ts';
import { t as common } from '../../i18n/common.ts';
import { t } from '../../i18n/documents.ts';
import { api, apiQuery, apiUrl, attempt, refresh, showError } from '../../platform/api.ts';
import { download } from '../../platform/download.ts';
import { useShortcut } from '../../platform/keys.ts';
import { loginEnded } from '../../platform/login.ts';
import { isAtOrUnder } from '../../platform/paths.ts';
import { Bar } from '../../ui/bar.tsx';
import { Button, IconButton } from '../../ui/button.tsx';
import { cn } from '../../ui/cn.ts';
import { FormDialog, openDialog } from '../../ui/dialog.tsx';
import { onDemand } from '../../ui/on-demand.tsx';
import { Loaded, Loading, Spinner } from '../../ui/states.tsx';
import { Editing } from './editing.ts';
import { lookOf } from './looks.ts';
import { Notes } from './notes.tsx';
import { Refusal } from './refusal.tsx';
import { ReviewNote } from './review-note.tsx';
import { Sheet } from './sheet/sheet.tsx';
import { UndoButtons } from './undo-buttons.tsx';
import { useLink } from './use-link.ts';
import { VersionsDialog } from './versions-dialog.tsx';

const WordEditor = onDemand(async () => (await import('./editors/word-editor.tsx')).WordEditor);
const PageEditor = onDemand(async () => (await import('./editors/page-editor.tsx')).PageEditor);
const AppEditor = onDemand(async () => (await import('./editors/app-editor.tsx')).AppEditor);
const PdfDocument = onDemand(async () => (await import('./pdf/pdf-document.tsx')).PdfDocument);
const EDITORS: Record<string, typeof AppEditor> = {
  xlsx: Sheet,
  docx: WordEditor,
  pptx: PageEditor,
  hwp: PageEditor,
  hwpx: PageEditor,
};
const QUOTED_CHARS = 60;

interface Props {
  id: string;
  showsName?: boolean;
  /** Absent where there is no conversation. */
  onPoint?(mention: string): void;
  onSaved?(name: string): void;
  /** At the end of its bar. */
  children?: ReactNode;
}

export function DocumentView(props: Props) {
  return (
    <Loaded query={useQuery(apiQuery('GET /api/document', { id: props.id }))}>
      {(document) =>
        document.format === 'pdf' ? (
          <PdfDocument {...props} document={document} />
        ) : (
          <Opened {...props} document={document} />
        )
      }
    </Loaded>
  );
}

const isPrintable = (format: string) => format === 'svg' || format in EDITORS;

async function openPrinting(id: string) {
  const { PrintDialog } = await import('./pdf/print-dialog.tsx');
  openDialog(<PrintDialog id={id} />);
}

function mentionOf({ at, text }: Selection): string {
  const words = text?.replace(/\s+/g, ' ').trim();
  return `@${at}${words ? ` “${words.slice(0, QUOTED_CHARS).toWellFormed()}${words.length > QUOTED_CHARS ? '…' : ''}”` : ''}`;
}

function Opened({ id, document, showsName, onPoint, onSaved, children }: Props & { document: Document }) {
  const { name, format, versions, isUnsaved } = document;
  const [editing] = useState(() => new Editing(id));
  const { shown, loadError, isUnsent, selection } = useStore(editing.store);
  const link = useLink(editing);
  const area = useRef<HTMLElement>(null);
  const Editor = shown?.facts.app ? AppEditor : (EDITORS[format] ?? AppEditor);
  const { icon: Icon } = lookOf(format);
  const file = apiUrl('GET /api/document/file', { id });
  const isFixed = useAllProjects(document.path).data?.some(
    ({ path, hasFixedFiles }) => hasFixedFiles && isAtOrUnder(path, document.path),
  );
  const latest = versions.at(-1)?.hash;
  useEffect(() => Editor.preload(), [Editor]);
  useEffect(() => void (latest && !isUnsent && editing.catchUp()), [editing, latest, isUnsent]);
  useEffect(
    () => loginEnded.listen(() => editing.hasUnkept && toast.warning(t.lostWithLogin, { duration: Infinity })),
    [editing],
  );
  useBlocker({
    shouldBlockFn: () =>
      editing.flush().then(
        () => false,
        () => !confirm(t.leaveAnyway),
      ),
    enableBeforeUnload: () => editing.hasUnkept,
  });

  async function write(acceptLosses: boolean) {
    const saved = await api('POST /api/document/save', { id, acceptLosses });
    toast(t.savedAs({ name: saved.name }));
    void refresh('GET /api/variation');
    onSaved?.(saved.name);
  }
  const save = useMutation({
    async mutationFn() {
      await editing.flush();
      const { losses, isUnsaved: hasChanges } = await api('GET /api/document', { id });
      if (losses.length === 0) return hasChanges && write(false);
      openDialog(
        <FormDialog
          title={t.saveLosses}
          description={t.saveLossesText}
          action={t.saveAnyway}
          onSubmit={() => write(true)}
        >
          <ReviewNote review={losses} most={Infinity} />
        </FormDialog>,
      );
    },
    onError: showError,
  });
  useShortcut('s', () => save.mutate());

  return (
    <section ref={area} aria-label={t.document} className="@container flex min-h-0 flex-1 flex-col">
      <Bar className="gap-0 pl-3 @md:gap-1">
        {showsName && (
          <>
            <Icon className="text-accent" />
            <h2 title={document.path} className="mr-1 truncate font-medium">
              {name}
            </h2>
          </>
        )}
        <LinkState editing={editing} isLinked={link === true} hasChat={onPoint !== undefined} />
        {selection && onPoint && (
          <Button
            size="small"
            aria-label={t.point({ place: selection.at })}
            className="max-w-40 min-w-0 shrink gap-0.5"
            onClick={() => onPoint(mentionOf(selection))}
          >
            <AtSign className="size-3" />
            <span className="truncate">{selection.at}</span>
          </Button>
        )}
        <UndoButtons editing={editing} can={document.can} area={area} />
        <IconButton
          icon={History}
          label={t.versions}
          onClick={() => attempt(editing.flush().then(() => openDialog(<VersionsDialog id={id} />)))}
        />
        {isPrintable(format) && (
          <IconButton
            icon={Printer}
            label={t.pdfOrPrint}
            onClick={() => attempt(editing.flush().then(() => openPrinting(id)))}
          />
        )}
        <IconButton
          icon={Download}
          label={t.download}
          onClick={() => attempt(editing.flush().then(() => download(file)))}
        />
        <Button
          size="small"
          variant={isUnsaved || isUnsent ? 'primary' : 'outline'}
          disabled={!(isUnsaved || isUnsent) || save.isPending || isFixed}
          onClick={() => save.mutate()}
        >
          {common.save}
        </Button>
        {children}
      </Bar>
      {isFixed && <p className="border-b bg-panel px-3 py-1 text-xs text-muted">{t.onlyYours}</p>}
      {loadError ? (
        <Refusal error={loadError} file={file} retry={() => void editing.catchUp()} />
      ) : shown ? (
        <Held editing={editing}>
          <Editor editing={editing} shown={shown} name={name} onSave={() => save.mutate()} />
        </Held>
      ) : (
        <Loading />
      )}
      <Notes editing={editing} document={document} linkError={typeof link === 'string' ? link : undefined} />
    </section>
  );
}

function LinkState({ editing, isLinked, hasChat }: { editing: Editing; isLinked: boolean; hasChat: boolean }) {
  const { isUnsent, isHeld } = useStore(editing.store);
  const linked = hasChat ? t.linked : '';
  return (
    <output
      title={isLinked ? linked : undefined}
      className="flex min-w-4 flex-1 items-center gap-1.5 text-xs text-muted"
    >
      {isHeld || isUnsent ? (
        <Spinner className="size-2.5" />
      ) : (
        <span className={cn('m-0.5 size-1.5 shrink-0 rounded-full', isLinked ? 'bg-good' : 'bg-warn')} />
      )}
      <span className="truncate @max-md:sr-only">{isUnsent ? t.sending : isLinked ? linked : t.linking}</span>
    </output>
  );
}

/** Takes no input while it is held, and has the focus back afterwards. Editors would show each toast a second time. */
function Held({ editing, children }: { editing: Editing; children: ReactNode }) {
  const isBusy = useStore(editing.store, (state) => state.isHeld || state.isLoading);
  const isHeld = !useStore(editing.store, (state) => state.takesInput) && isBusy;
  const frame = useRef<HTMLDivElement>(null);
  const focused = useRef<HTMLElement>(null);
  // React does not pass on the events of an editor that has a React root of its own.
  useEffect(() => {
    const stopped = new AbortController();
    const options = { capture: true, signal: stopped.signal };
    frame.current?.addEventListener('keydown', editing.typed, options);
    frame.current?.addEventListener('focusin', ({ target }) => (focused.current = target as HTMLElement), options);
    return () => stopped.abort();
  }, [editing]);
  useEffect(() => {
    if (!isHeld && document.activeElement === document.body) focused.current?.focus({ preventScroll: true });
  }, [isHeld]);
  return (
    <div
      ref={frame}
      inert={isHeld}
      aria-busy={isBusy}
      className="relative isolate flex min-h-0 flex-1 flex-col **:data-sonner-toaster:hidden"
    >
      {children}
    </div>
  );
}
