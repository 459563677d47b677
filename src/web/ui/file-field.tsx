import { Camera, Paperclip, X } from 'lucide-react';
import { type ChangeEvent, useEffect, useRef, useState } from 'react';
import { filesIn, valueOfFiles } from '../../contract/platform/forms.ts';
import { LIMITS } from '../../contract/platform/limits.ts';
import { fileSize } from '../i18n/format.ts';
import { t } from '../i18n/forms.ts';
import { sendFile } from '../platform/api.ts';
import { Button, IconButton } from './button.tsx';
import { FileChip } from './form-file.tsx';
import { ErrorText, Spinner } from './states.tsx';
import { useAction } from './use-action.ts';

interface Props {
  label: string;
  name: string;
  required: boolean;
  defaultValue: string;
  runId?: string;
}

/** Each file is uploaded as soon as it is chosen, and the form holds only which they are. */
export function FileField({ label, name, required, defaultValue, runId }: Props) {
  const [files, setFiles] = useState(() => filesIn(defaultValue));
  const [picker, camera, held] = [
    useRef<HTMLInputElement>(null),
    useRef<HTMLInputElement>(null),
    useRef<HTMLInputElement>(null),
  ];
  const {
    run: upload,
    isPending,
    error,
  } = useAction(async (chosen: File[]) => {
    const large = chosen.find(({ size }) => size > LIMITS.uploadBytes);
    if (large) throw new Error(t.tooLarge({ name: large.name, size: fileSize(LIMITS.uploadBytes) }));
    for (const file of chosen) {
      const sent = await sendFile('POST /api/upload', file, { name: file.name });
      setFiles((earlier) => [...earlier, { id: sent.uploadId ?? '', name: sent.name }]);
    }
  });
  const value = valueOfFiles(files);
  // The form must not be sent while a file is still on its way.
  useEffect(() => picker.current?.setCustomValidity(isPending ? t.uploading : ''), [picker, isPending]);
  // A hidden field does not tell of its changes by itself.
  useEffect(() => {
    if (value !== defaultValue) held.current?.dispatchEvent(new Event('input', { bubbles: true }));
  }, [held, value, defaultValue]);

  function take({ currentTarget: input }: ChangeEvent<HTMLInputElement>) {
    upload([...(input.files ?? [])]);
    input.value = '';
  }
  return (
    <fieldset className="relative flex min-w-0 flex-col gap-1.5 text-[13px]">
      <legend className="mb-1">{label}</legend>
      {files.map((file) => (
        <div key={file.id} className="flex items-center gap-1">
          <FileChip file={file} runId={runId} />
          <IconButton
            small
            icon={X}
            label={t.removeNamed({ name: file.name })}
            onClick={() => setFiles(files.filter((other) => other !== file))}
          />
        </div>
      ))}
      <div className="flex flex-wrap gap-2">
        <Button
          className="hidden pointer-coarse:inline-flex"
          disabled={isPending}
          onClick={() => camera.current?.click()}
        >
          <Camera />
          {t.takePhoto}
        </Button>
        <Button disabled={isPending} onClick={() => picker.current?.click()}>
          {isPending ? <Spinner /> : <Paperclip />}
          {isPending ? t.uploading : t.chooseFiles}
        </Button>
      </div>
      <input ref={held} type="hidden" name={name} value={value} />
      <input ref={camera} hidden type="file" accept="image/*" capture="environment" onChange={take} />
      <input
        ref={picker}
        type="file"
        multiple
        aria-label={label}
        tabIndex={-1}
        required={required && files.length === 0}
        className="sr-only bottom-0 left-8"
        onChange={take}
      />
      <ErrorText error={error} />
    </fieldset>
  );
}
