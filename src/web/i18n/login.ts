import { catalogue } from './catalogue.ts';

export const t = catalogue({
  email: { en: 'Email', ko: '이메일', ja: 'メールアドレス', zh: '邮箱' },
  password: { en: 'Password', ko: '비밀번호', ja: 'パスワード', zh: '密码' },
  newPassword: {
    en: 'Choose a password ({count} characters or more)',
    ko: '비밀번호 정하기({count}자 이상)',
    ja: 'パスワードを決める（{count} 文字以上）',
    zh: '设置密码（至少 {count} 个字符）',
  },
  joinTitle: { en: 'Join Madang', ko: 'Madang에 참여하기', ja: 'Madang に参加', zh: '加入 Madang' },
  join: { en: 'Join', ko: '참여', ja: '参加', zh: '加入' },
  withProvider: {
    en: 'Continue with single sign-on',
    ko: '통합 로그인으로 계속',
    ja: 'シングルサインオンで続ける',
    zh: '通过单点登录继续',
  },
  withToken: {
    en: 'Use the server’s token',
    ko: '서버 토큰 사용',
    ja: 'サーバーのトークンを使う',
    zh: '使用服务器令牌',
  },
  withPassword: {
    en: 'Use email and password',
    ko: '이메일과 비밀번호 사용',
    ja: 'メールアドレスとパスワードを使う',
    zh: '使用邮箱和密码',
  },
  forgotten: {
    en: 'Forgot it? An admin can send you a new invitation.',
    ko: '잊으셨나요? 관리자에게 새 초대를 받으세요.',
    ja: '忘れた場合は、管理者に新しい招待を依頼してください。',
    zh: '忘记了？请管理员重新发送邀请。',
  },
  alreadyJoined: {
    en: 'Already joined? Log in',
    ko: '이미 참여했다면 로그인',
    ja: '参加済みの方はログイン',
    zh: '已加入？请登录',
  },
});
