import { Columns2, Files, GitBranch, MessageSquare, SquareTerminal, Users } from 'lucide-react';
import type { ReactNode } from 'react';
import { t } from '../i18n/shell.ts';
import { useHasRoomBeside } from '../platform/media.ts';
import { stored, useStored } from '../platform/stored.ts';
import { TABS, type Tab, useView } from '../platform/view.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { cn } from '../ui/cn.ts';
import { useOfferedActions } from '../ui/view-actions.ts';

const ICONS = { chat: MessageSquare, terminal: SquareTerminal, files: Files, git: GitBranch, team: Users };

/** The tab that stays beside the chat, from one conversation to the next. */
const sideTab = stored<Tab | null>('side-tab', null);

export function useTabs() {
  const [view, setView] = useView();
  const side = useStored(sideTab);
  const hasRoom = useHasRoomBeside();
  const isSplit = hasRoom && side !== null;
  const tab = view.doc ? undefined : (view.tab ?? (isSplit ? side : undefined));
  return {
    tab,
    isSplit,
    hasRoom,
    showsChat: isSplit || !tab,
    show(next: Tab | 'chat') {
      if (isSplit) sideTab.set(next === 'chat' ? undefined : next);
      void setView({ tab: next === 'chat' ? undefined : next, doc: undefined, show: undefined });
    },
    toggleSplit() {
      sideTab.set(isSplit ? undefined : (tab ?? 'terminal'));
      void setView({ tab, doc: undefined });
    },
  };
}

/** `chatMark` tells of the conversation while another tab hides it. */
export function Tabs({ chatMark, className }: { chatMark: ReactNode; className?: string }) {
  const { tab = 'chat', isSplit, hasRoom, showsChat, show, toggleSplit } = useTabs();
  const all = (['chat', ...TABS] as const).map((name) => ({
    name,
    label: t[name],
    icon: ICONS[name],
    run: () => show(name),
  }));
  useOfferedActions([...all, ...(hasRoom ? [{ label: t.beside, icon: Columns2, run: toggleSplit }] : [])]);
  return (
    <nav aria-label={t.views} className={cn('flex shrink-0 items-center gap-0.5', className)}>
      {all.map(({ name, label, icon: Icon, run }) => (
        <Button
          key={name}
          variant="ghost"
          aria-label={label}
          aria-pressed={name === tab}
          className="grow px-2.5 pointer-coarse:h-9"
          onClick={run}
        >
          {(name === 'chat' && !showsChat && chatMark) || <Icon className="size-3.5" />}
          {label}
        </Button>
      ))}
      {hasRoom && <IconButton icon={Columns2} label={t.beside} aria-pressed={isSplit} onClick={toggleSplit} />}
    </nav>
  );
}
