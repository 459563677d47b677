import type { FormField, FormValue } from '../platform/forms.ts';

/** The attributes of a BPMN task that say how a person is asked, each as `madang:NAME`. */
export const PERSON_ATTRIBUTES = ['approval', 'refusal', 'due', 'remindBefore', 'remindEvery'] as const;

/**
 * `approval` is "true" or "false", and `refusal` is the label that rejects: without them, the step's words tell.
 * `due` is a duration from when the step begins, or the name of a date field. The reminders are durations.
 */
export type PersonSettings = Partial<Record<(typeof PERSON_ATTRIBUTES)[number], string>> & {
  /** Its role is that of the start event, and so of whoever starts the process. */
  isStartersRole?: boolean;
};

/** What a person is asked at a step. */
export interface PersonWork {
  form: FormField[];
  choices: string[];
  role?: string;
  settings?: PersonSettings;
}

const words = (...lists: string[]) => new RegExp(lists.join('|'), 'iu');

const APPROVES = words(
  String.raw`\b(approv(?!er)|authori[sz]|review|decide on|(counter)?sign(s|ed|ature|-?off)?\b|endors|ratif|genehmig|freigeb|freigabe|approuv|aprob)`,
  '승인|결재|검토|심사|심의|전결|재가|합의|서명|허가',
  '承認|決裁|審査|審議|レビュー|署名|許可',
  '审批|批准|审核|审查|审阅|复核|核准|会签|签字|签署|審批|審核',
);
/** These are approvals only where they end in a decision. */
const CHECKS = words(
  String.raw`\b(check|verif|validat|assess|evaluat|examin|confirm|prüf)`,
  '확인|검수|검증|確認|検証|确认|检查',
);
/** Asking for an approval, or acting on one. The verb comes first in English and Chinese, and last in the others. */
const ASKS = words(
  String.raw`^(request|(re)?submit|ask|assign|send|prepare|draft|write|revise|apply|notify|inform|read|fill|enter|sign (up|in))\b`,
  '(요청|신청|상신|기안|작성|제출|통보|반영|수정)(하기)?$',
  '(依頼|申請|提出|作成|通知|修正)(する)?$',
  '^(提交|发起|申请|填写|通知|修改)',
);
const REQUESTER = words(
  String.raw`^(the )?(employee|request[eo]r|applicant|claimant|submitter|initiator|starter|author|travell?er)$`,
  '^(신청|기안|요청|작성|청구|출장)(자|인)$|^(직원|사원|본인)$',
  '^(申請|起案|依頼|作成)者$|^(社員|従業員)$',
  '^(申请|发起|提交|报销)人$|^员工$',
);
const REFUSES = words(
  String.raw`\b(reject|refus|den(y|ied)|declin|disapprov|unapprov|not (approv|accept|ok)|sen[dt] back|ablehn|abgelehnt)`,
  '반려|거절|거부|부결|기각|[불미]승인|불허',
  '却下|否認|否決|差し?戻|[不非]承認|不許可',
  '驳回|拒绝|退回|否决|不(同意|通过|批准)',
);
const ACCEPTS = words(String.raw`\b(approv|accept|grant|genehmig)`, '승인|허가|承認|許可|批准|同意|通过');
const SAYS_NO = /^(no|nein|non|아니요|아니오|いいえ|否)$/i;

/** Whether the role's name says that it is whoever makes the request. */
export const isRequestersRole = (role: string) => REQUESTER.test(role);

const isVerdict = (label: string) => REFUSES.test(label) || ACCEPTS.test(label);

const isVerdictField = ({ name, type, choices = [] }: FormField) =>
  (type === 'yes/no' && isVerdict(name)) || (type === 'choice' && choices.some(isVerdict));

/** Whether a step judges the request, so that whoever made the request must not do it. */
export function isApproval(title: string, { form, choices, role = '', settings = {} }: PersonWork): boolean {
  if (settings.approval) return settings.approval !== 'false';
  if (isRequestersRole(role)) return false;
  if (choices.some(isVerdict) || form.some(isVerdictField)) return true;
  if (ASKS.test(title)) return false;
  if (APPROVES.test(title)) return true;
  const decides = choices.length > 0 || form.some(({ type }) => type === 'yes/no');
  return decides && !settings.isStartersRole && (role !== '' || CHECKS.test(title));
}

/** The answers of an approval that reject the request: a button's label, or a field with one of its values. */
export interface Refusal {
  field?: string;
  value: FormValue;
}

/** A bare "No" rejects only at a step that `judges`. */
export function refusalsOf({ form, choices, settings = {} }: PersonWork, judges = true): Refusal[] {
  const among = (labels: string[]) => {
    if (labels.includes(settings.refusal ?? '')) return labels.filter((label) => label === settings.refusal);
    const named = labels.filter((label) => REFUSES.test(label) || (judges && SAYS_NO.test(label)));
    const others = labels.filter((label) => !ACCEPTS.test(label));
    return named.length > 0 || labels.length !== 2 || others.length !== 1 ? named : others;
  };
  const ofFields = form.flatMap((field): Refusal[] => {
    const { name, type, choices: labels = [] } = field;
    if (!isVerdictField(field) && !labels.includes(settings.refusal ?? '')) return [];
    return (type === 'yes/no' ? [REFUSES.test(name)] : among(labels)).map((value) => ({ field: name, value }));
  });
  return [...among(choices).map((value) => ({ value })), ...ofFields];
}

/** The values may still be the texts of a form's fields. */
export const isRefused = (refusals: Refusal[], choice: string | undefined, values: Record<string, FormValue>) =>
  refusals.some(({ field, value }) => String(field === undefined ? choice : values[field]) === String(value));
