import clsx from 'clsx';
import { Slot } from 'radix-ui';
import type { ComponentProps } from 'react';

const VARIANTS = {
  primary: 'border-ink bg-ink text-page hover:bg-ink/85',
  secondary: 'border-line-strong bg-surface hover:bg-sunken',
  ghost: 'border-transparent text-muted hover:bg-ink/6 hover:text-ink',
  danger: 'border-down-ink bg-down-ink text-page hover:bg-down-ink/90',
};

const SIZES = { md: 'h-9 px-3', sm: 'h-8 px-2.5 text-[13px]', icon: 'size-9' };

export interface ButtonProps extends ComponentProps<'button'> {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
  /** Ignores clicks but, unlike `disabled`, keeps the keyboard's focus. */
  busy?: boolean;
  /** Styles its only child, such as a link, instead of rendering a button. */
  asChild?: boolean;
}

export function Button({
  variant = 'secondary',
  size = 'md',
  busy,
  asChild,
  className,
  onClick,
  ...rest
}: ButtonProps) {
  const Element = asChild ? Slot.Root : 'button';
  return (
    <Element
      type={asChild ? undefined : 'button'}
      aria-disabled={busy || undefined}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      className={clsx(
        'inline-flex shrink-0 items-center justify-center gap-1.5 rounded-lg border font-medium whitespace-nowrap transition-colors',
        'disabled:opacity-50 aria-disabled:cursor-progress aria-disabled:opacity-70 [&_svg]:size-4 [&_svg]:shrink-0',
        VARIANTS[variant],
        SIZES[size],
        className,
      )}
      {...rest}
    />
  );
}
