import { useChangeQuery } from '@/components/data/use-change-query';

/** Absent while there is only production. */
export function EnvironmentPicker({ value, environments }: { value?: string; environments: string[] }) {
  const changeQuery = useChangeQuery();
  const names = [...new Set([...environments, value ?? []].flat())];
  if (names.length === 0) return null;
  return (
    <select
      aria-label="Environment"
      value={value ?? ''}
      onChange={({ target }) => changeQuery({ environment: target.value, focus: undefined, page: undefined })}
      className="h-9 max-w-48 rounded-lg border border-line-strong bg-surface px-2 max-sm:text-base"
    >
      <option value="">production</option>
      {names.map((name) => (
        <option key={name}>{name}</option>
      ))}
    </select>
  );
}
