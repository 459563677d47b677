import { defineProblems } from '../../platform/errors.ts';

export const problems = defineProblems({
  gone: {
    status: 404,
    en: 'This is no longer asked, perhaps because its time ran out or its work was stopped. Your answer changed nothing.',
    ko: '기한이 지났거나 작업이 멈춰 더 이상 묻지 않는 요청입니다. 응답은 반영되지 않았습니다.',
    ja: '期限が過ぎたか作業が止まったため、この確認はもう行われていません。回答は反映されていません。',
    zh: '此请求已不再等待回答，可能是已超时或工作已停止。你的回答未生效。',
  },
  expired: {
    status: 409,
    en: 'This request has expired, because its turn ended. Your answer changed nothing.',
    ko: '턴이 끝나 이 요청은 만료되었습니다. 응답은 반영되지 않았습니다.',
    ja: 'ターンが終了したため、このリクエストは期限切れです。回答は反映されていません。',
    zh: '本轮已结束，此请求已过期。你的回答未生效。',
  },
  allowed: {
    status: 409,
    en: 'This request was already allowed. Your answer changed nothing.',
    ko: '이 요청은 이미 허용되었습니다. 응답은 반영되지 않았습니다.',
    ja: 'このリクエストはすでに許可されています。回答は反映されていません。',
    zh: '此请求已被允许。你的回答未生效。',
  },
  denied: {
    status: 409,
    en: 'This request was already denied. Your answer changed nothing.',
    ko: '이 요청은 이미 거부되었습니다. 응답은 반영되지 않았습니다.',
    ja: 'このリクエストはすでに拒否されています。回答は反映されていません。',
    zh: '此请求已被拒绝。你的回答未生效。',
  },
});
