import type { FormField, FormValue } from '../platform/forms.ts';

/** The attributes of a BPMN task that say how a person is asked, each as `madang:NAME`. */
export const PERSON_ATTRIBUTES = ['approval', 'refusal', 'due', 'remindBefore', 'remindEvery'] as const;

/**
 * `approval` is "true" or "false", and `refusal` is the label that rejects: without them, the step's words tell.
 * `due` is a duration from when the step begins, or the name of a date field. The reminders are durations.
 */
export type PersonSettings = Partial<Record<(typeof PERSON_ATTRIBUTES)[number], string>>;

/** What a person is asked at a step. */
export interface PersonWork {
  form: FormField[];
  choices: string[];
  role?: string;
  settings?: PersonSettings;
}

const words = (...lists: string[]) => new RegExp(lists.join('|'), 'iu');

const APPROVES = words(
  String.raw`\b(approv(?!er)|authori[sz]|review|decide on|endors|ratif|genehmig|freigeb|freigabe|approuv|aprob)`,
  '승인|결재|검토|심사|심의|전결|재가|합의|허가',
  '承認|決裁|審査|審議|レビュー|許可',
  '审批|批准|审核|审查|审阅|复核|核准|会签|審批|審核',
);
/** Signing approves, unless it is part of the `PAPERWORK`. */
const SIGNS = words(String.raw`\b(counter)?sign(s|ed|ature|-?off)?\b`, '서명|署名|签字|签署');
const PAPERWORK = words(
  String.raw`\b(copy|scan|print|upload)\b`,
  '복사|스캔|출력|인쇄',
  'コピー|スキャン|印刷|复印|扫描|打印',
);
/** Such a step only asks whether an approval is called for. */
const NEEDS = words(String.raw`\b(subject to|needs?|needed|required?|requires|necessary)\b`, '필요|必要|要否|需要');
/** These are approvals only where they have a yes-or-no field. */
const CHECKS = words(
  String.raw`\b(check|verif|validat|assess|evaluat|examin|confirm|prüf)`,
  '확인|검수|검증|確認|検証|确认|检查',
);
/** Asking for an approval, or acting on one. The verb comes first in English and Chinese, and last in the others. */
const ASKS = words(
  String.raw`^(request|(re)?submit|ask|assign|send|prepare|draft|write|revise|apply|notify|inform|read|fill|enter|get|obtain|choose|select|retry|sign (up|in))\b`,
  '(요청|신청|상신|기안|작성|제출|통보|반영|수정|입력|선택)(하기)?$',
  '(依頼|申請|提出|作成|通知|修正|入力|選択)(する)?$',
  '^(提交|发起|申请|填写|通知|修改|选择)',
);
/** What stands between the things that one step does, as in "Read and approve". */
const AND = /\s(?:and|or|then|&|및|후)\s|[,/、，・]|하고|および|して|并|及/iu;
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

/** Whether the step's setting or its words say that it judges the request. Undefined if they do not tell. */
export function saysApproval(title: string, { form, choices, role = '', settings = {} }: PersonWork) {
  if (settings.approval) return settings.approval !== 'false';
  if (isRequestersRole(role)) return false;
  if (choices.some(isVerdict) || form.some(isVerdictField)) return true;
  const deeds = title.split(AND).map((deed) => deed.replace(/[?？.。]+$/, '').trim());
  const approves = (deed: string) =>
    !ASKS.test(deed) && !NEEDS.test(deed) && (APPROVES.test(deed) || (SIGNS.test(deed) && !PAPERWORK.test(title)));
  if (deeds.some(approves)) return true;
  // With buttons and a role, "Request check" is as likely to be the check of a request.
  return deeds.some((deed) => ASKS.test(deed)) && !(role && choices.length > 0) ? false : undefined;
}

/**
 * Whether whoever made the request must not do this step. No list of words is complete, so a decision is kept from
 * them unless it is in their own lane, which is that of the start event.
 */
export function isApproval(title: string, work: PersonWork, startersRole?: string): boolean {
  const { form, choices, role } = work;
  const hasTick = form.some(({ type }) => type === 'yes/no') && (Boolean(role) || CHECKS.test(title));
  return saysApproval(title, work) ?? ((choices.length > 0 || hasTick) && (!role || role !== startersRole));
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
