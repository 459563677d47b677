import { Download, FileText } from 'lucide-react';
import { useState } from 'react';
import type { FormFile } from '../../contract/platform/forms.ts';
import { t as common } from '../i18n/common.ts';
import { t } from '../i18n/forms.ts';
import { apiUrl } from '../platform/api.ts';
import { Button } from './button.tsx';
import { Dialog, closeDialog, openDialog } from './dialog.tsx';
import { onDemand } from './on-demand.tsx';

const PICTURE = /\.(png|jpe?g|jfif|gif|webp)$/i;
const CHIP = 'flex max-w-full min-w-0 items-center gap-2 rounded-md border bg-card p-1 pr-2 text-left text-[13px]';

interface Props {
  file: FormFile;
  /** Without an instance it is one's own upload. */
  runId?: string;
}

const urlOf = ({ file: { id }, runId }: Props) =>
  runId ? apiUrl('GET /api/process/file', { runId, uploadId: id }) : apiUrl('GET /api/upload', { id });

const Pdf = onDemand(async () => {
  const { PdfView, usePdf } = await import('./pdf-view.tsx');
  return function PdfAt({ url }: { url: string }) {
    return <PdfView {...usePdf(url)} />;
  };
});

/** A file of a form, with a small picture of it. In an instance it opens. */
export function FileChip(props: Props) {
  const { name } = props.file;
  const [isBroken, setBroken] = useState(false);
  const face = (
    <>
      {PICTURE.test(name) && !isBroken ? (
        <img
          src={urlOf(props)}
          alt=""
          loading="lazy"
          className="size-10 shrink-0 rounded object-cover"
          onError={() => setBroken(true)}
        />
      ) : (
        <FileText className="m-1 text-muted" />
      )}
      <span className="truncate">{name}</span>
    </>
  );
  // The form that starts an instance is a dialog itself, which a preview would replace.
  if (!props.runId) return <span className={CHIP}>{face}</span>;
  return (
    <button type="button" className={`${CHIP} hover:bg-hover`} onClick={() => openDialog(<Preview {...props} />)}>
      {face}
    </button>
  );
}

function Preview(props: Props) {
  const [url, { name }] = [urlOf(props), props.file];
  const [isBroken, setBroken] = useState(false);
  return (
    <Dialog title={name} className="max-w-3xl">
      {/\.pdf$/i.test(name) ? (
        <div className="flex h-[60dvh] flex-col overflow-hidden rounded-lg border">
          <Pdf url={url} />
        </div>
      ) : PICTURE.test(name) && !isBroken ? (
        <div tabIndex={0} className="overflow-auto rounded-lg border bg-page">
          <img src={url} alt={name} className="mx-auto max-w-full" onError={() => setBroken(true)} />
        </div>
      ) : (
        <p className="text-[13px] text-muted">{t.noPreview}</p>
      )}
      <div className="flex justify-end gap-2">
        <Button onClick={closeDialog}>{common.close}</Button>
        <Button asChild>
          <a href={url} download={name}>
            <Download />
            {t.download}
          </a>
        </Button>
      </div>
    </Dialog>
  );
}
