import type { InboxRequest } from '../../../contract/conversations/inbox.ts';
import type { Access } from '../../platform/access.ts';
import { defineProblems } from '../../platform/errors.ts';
import type { Actor } from '../../platform/tables.ts';

const problems = defineProblems({
  ownRequest: {
    status: 403,
    en: 'Nobody approves their own request. Choose someone else as the approver.',
    ko: '자신이 올린 요청은 직접 결재할 수 없습니다. 다른 사람을 결재자로 지정하세요.',
    ja: '自分の申請を自分で承認することはできません。他の人を承認者に指定してください。',
    zh: '不能审批自己的申请。请指定其他人为审批人。',
  },
});

type Asked = Pick<InboxRequest, 'requester'>;

/** Nobody approves their own request, unless they are the only one here who can answer anything. */
export const mayApprove = (access: Access, { requester }: Asked, person: Actor) =>
  person !== requester || !access.people.keys().some((other) => other !== person && access.has(other, 'member'));

export function requireMayApprove(access: Access, request: Asked, person: Actor): void {
  if (!mayApprove(access, request, person)) throw problems.ownRequest();
}
