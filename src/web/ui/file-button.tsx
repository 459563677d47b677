import { Upload } from 'lucide-react';
import { useRef, useState } from 'react';
import { attempt } from '../platform/api.ts';
import { Button } from './button.tsx';
import { Spinner } from './states.tsx';

export function FileButton({
  label,
  accept,
  onFile,
}: {
  label: string;
  accept: string;
  onFile(file: File): Promise<unknown>;
}) {
  const picker = useRef<HTMLInputElement>(null);
  const [isBusy, setBusy] = useState(false);
  function take({ currentTarget: input }: { currentTarget: HTMLInputElement }) {
    const [file] = input.files ?? [];
    if (!file) return;
    setBusy(true);
    attempt(onFile(file).finally(() => setBusy(false)));
    input.value = '';
  }
  return (
    <>
      <Button size="small" disabled={isBusy} onClick={() => picker.current?.click()}>
        {isBusy ? <Spinner /> : <Upload className="size-3.5" />}
        {label}
      </Button>
      <input ref={picker} hidden type="file" accept={accept} onChange={take} />
    </>
  );
}
