import clsx from 'clsx';

export function ErrorText({ error, className }: { error: Error | null; className?: string }) {
  if (!error) return null;
  return (
    <p role="alert" className={clsx('text-down-ink wrap-anywhere first-letter:uppercase', className)}>
      {error.message}
    </p>
  );
}
