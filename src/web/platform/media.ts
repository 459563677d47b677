import { useSyncExternalStore } from 'react';

function media(query: string): () => boolean {
  const list = matchMedia(query);
  const subscribe = (listener: () => void) => {
    list.addEventListener('change', listener);
    return () => list.removeEventListener('change', listener);
  };
  return function useMedia() {
    return useSyncExternalStore(subscribe, () => list.matches);
  };
}

export const useIsWide = media('(min-width: 768px)');
export const useIsTouch = media('(pointer: coarse)');
export const useSystemIsDark = media('(prefers-color-scheme: dark)');
export const useHasRoomBeside = media('(min-width: 1100px)');
export const useWantsLessMotion = media('(prefers-reduced-motion: reduce)');
