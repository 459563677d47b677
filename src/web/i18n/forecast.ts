import { catalogue } from './catalogue.ts';

export const t = catalogue({
  forecast: { en: 'Time left', ko: '남은 시간', ja: '残り時間', zh: '剩余时间' },
  unknown: { en: 'Not known yet', ko: '아직 알 수 없음', ja: 'まだ不明', zh: '尚不清楚' },
  late: { en: 'Slower than usual', ko: '평소보다 늦음', ja: '通常より遅れ', zh: '比平时慢' },
  about: { en: 'About {time}', ko: '약 {time}', ja: '約 {time}', zh: '约 {time}' },
  unknownText: {
    en: 'The time left is not known yet, because too few like this one have finished.',
    ko: '비슷한 건이 아직 충분히 끝나지 않아 남은 시간을 알 수 없습니다.',
    ja: '同様の案件の完了がまだ少ないため、残り時間は分かりません。',
    zh: '类似的事项完成得还太少，暂时无法估计剩余时间。',
  },
  remains: {
    en: 'About {median} is left. From here, four in five finished within {p80}.',
    ko: '약 {median} 남았습니다. 여기서부터 다섯 건 중 네 건은 {p80} 안에 끝났습니다.',
    ja: '残りは約 {median} です。ここからは 5 件中 4 件が {p80} 以内に完了しました。',
    zh: '大约还需 {median}。从这一步起，五件中有四件在 {p80} 内完成。',
  },
  lateText: {
    en: 'This has waited here longer than those before it. Once it moves on, about {median} is left.',
    ko: '이전 건들보다 여기서 더 오래 머물고 있습니다. 다음으로 넘어가면 약 {median} 남습니다.',
    ja: 'これまでの案件より長くここで止まっています。先へ進めば残りは約 {median} です。',
    zh: '它在这一步停留的时间比以往都长。继续之后，大约还需 {median}。',
  },
});
