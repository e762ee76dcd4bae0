import type { ComponentProps } from 'react';

interface Props extends ComponentProps<'button'> {
  primary?: boolean;
  busy?: boolean;
}

/** A busy button ignores taps, but unlike a disabled one it keeps the keyboard's focus. */
export function Button({ primary, busy, onClick, ...rest }: Props) {
  return (
    <button
      className={primary ? 'primary' : undefined}
      aria-disabled={busy === true || undefined}
      onClick={busy ? undefined : onClick}
      {...rest}
    />
  );
}
