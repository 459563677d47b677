import { Check, Ellipsis, type LucideIcon } from 'lucide-react';
import { DropdownMenu as Radix } from 'radix-ui';
import type { ReactNode } from 'react';
import { IconButton } from './button.tsx';
import { cn } from './cn.ts';

const ITEM =
  'flex cursor-pointer items-center gap-2 rounded-md px-2 py-1.5 text-[13px] outline-none data-highlighted:bg-hover pointer-coarse:py-2.5';

/** Something that a person can do, offered alike in menus and in the command palette. */
export interface Action {
  label: string;
  icon: LucideIcon;
  danger?: boolean;
  run(): void;
}

export function Menu({
  trigger,
  align = 'end',
  children,
}: {
  trigger: ReactNode;
  align?: 'start' | 'end';
  children: ReactNode;
}) {
  return (
    <Radix.Root modal={false}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          align={align}
          sideOffset={4}
          collisionPadding={8}
          className="z-50 max-h-(--radix-dropdown-menu-content-available-height) max-w-[min(22rem,calc(100vw-1rem))] min-w-44 animate-appear overflow-y-auto rounded-lg border bg-card p-1 shadow-lg outline-none"
        >
          {children}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

export function MenuActions({ actions }: { actions: Action[] }) {
  return actions.map(({ label, icon: Icon, danger, run }) => (
    <Radix.Item key={label} className={cn(ITEM, danger && 'text-danger')} onSelect={run}>
      <Icon className={danger ? undefined : 'text-muted'} />
      {label}
    </Radix.Item>
  ));
}

export function ActionMenu({
  actions,
  ...button
}: {
  label: string;
  actions: Action[];
  icon?: LucideIcon;
  small?: boolean;
  className?: string;
  tabIndex?: number;
}) {
  return (
    <Menu trigger={<IconButton icon={Ellipsis} {...button} />}>
      <MenuActions actions={actions} />
    </Menu>
  );
}

interface Choice<Value> {
  value: Value;
  label: string;
  hint?: string;
}

export interface ChoicesProps<Value> {
  label: string;
  value: Value;
  choices: Choice<Value>[];
  onChange(value: NoInfer<Value>): void;
}

export function MenuChoices<Value extends string>({ label, value, choices, onChange }: ChoicesProps<Value>) {
  return (
    <Radix.RadioGroup aria-label={label} value={value} onValueChange={(chosen) => onChange(chosen as Value)}>
      <Radix.Label className="px-2 py-1 text-xs text-muted">{label}</Radix.Label>
      {choices.map((choice) => (
        <Radix.RadioItem key={choice.value} value={choice.value} className={ITEM}>
          <span className="min-w-0 flex-1">
            {choice.label}
            {choice.hint && <span className="line-clamp-2 text-xs text-muted">{choice.hint}</span>}
          </span>
          <Check className={cn('text-accent', choice.value !== value && 'invisible')} />
        </Radix.RadioItem>
      ))}
    </Radix.RadioGroup>
  );
}
