import { type FormValue, filesIn, valueText } from '../../contract/platform/forms.ts';
import { currentLanguage } from '../platform/language.ts';
import { Facts } from './facts.tsx';
import { FileChip } from './form-file.tsx';

/** What was filled into forms, as people read it. The files of an instance open. */
export function FormFacts({ facts, runId }: { facts: [name: string, value: FormValue][]; runId?: string }) {
  const shown = (value: FormValue) => {
    const files = filesIn(value).filter(({ name }) => name);
    if (!runId || files.length === 0) return valueText(value, currentLanguage());
    return (
      <div className="flex flex-wrap gap-1.5">
        {files.map((file) => (
          <FileChip key={file.id} file={file} runId={runId} />
        ))}
      </div>
    );
  };
  return <Facts facts={facts.map(([name, value]) => [name, shown(value)])} />;
}
