import type { TableQuestion } from '../../../contract/content/tables.ts';
import { UserError } from '../../platform/errors.ts';
import { problems } from './problems.ts';

const PROBLEMS = {
  encoding: problems.whichEncoding,
  sheet: problems.whichSheet,
  dates: problems.whichDate,
  years: problems.whichDate,
  decimal: problems.whichNumber,
  cross: problems.whichTruth,
};

/** Stops a reading until a person has answered. Where nothing can ask, it is an error that names the choices. */
export class OpenQuestion extends UserError {
  readonly question: TableQuestion;

  constructor(name: string, question: TableQuestion) {
    const { about, cell, choices } = question;
    const listed = choices.map(({ value, gives }) => `${about}=${value} ${JSON.stringify(gives)}`).join(', ');
    const values = { name, line: String(cell?.line), value: cell?.text ?? '', choices: listed };
    super(422, PROBLEMS[about](values).inLanguage, 'tableQuestion');
    this.question = question;
  }
}
