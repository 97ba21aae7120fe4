import { useRouter } from 'next/navigation';

type Changes = Record<string, string | number | undefined>;

/** Changes the address's query. The old screen stays until the server has rendered the new one. */
export function useChangeQuery(history: 'push' | 'replace' = 'push'): (changes: Changes) => void {
  const router = useRouter();
  return (changes) => {
    const url = new URL(location.href);
    for (const [name, value] of Object.entries(changes)) {
      if (value === undefined || value === '') url.searchParams.delete(name);
      else url.searchParams.set(name, String(value));
    }
    router[history](url.pathname + url.search, { scroll: false });
  };
}
