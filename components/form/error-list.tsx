import type { FieldError } from '@/lib/platform/http/problem';

interface ErrorListProps {
  id?: string;
  errors: FieldError[];
  /** What to call an error's field where its place does not say; empty where it does. */
  nameOf?: (field: string) => string | undefined;
}

export function ErrorList({ id, errors, nameOf }: ErrorListProps) {
  const firstOfEach = errors.filter(
    ({ field }, index) => errors.findIndex((e) => e.field === field) === index,
  );
  if (firstOfEach.length === 0) return null;
  return (
    <div id={id} role="alert" className="text-[13px] text-down-ink wrap-anywhere">
      {firstOfEach.map(({ field, message }) => {
        const name = nameOf?.(field);
        return (
          <p key={field} className="first-letter:uppercase">
            {name ? `${name}: ${message}` : message.replace(/^is /, 'this is ')}
          </p>
        );
      })}
    </div>
  );
}
