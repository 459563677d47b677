import { type FormValue, valueText } from '../../contract/platform/forms.ts';
import { currentLanguage } from '../platform/language.ts';
import { Facts } from './facts.tsx';

/** What was filled into forms, as people read it. */
export function FormFacts({ facts }: { facts: [name: string, value: FormValue][]; runId?: string }) {
  return <Facts facts={facts.map(([name, value]) => [name, valueText(value, currentLanguage())])} />;
}
