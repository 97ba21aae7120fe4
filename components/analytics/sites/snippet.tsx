import { useState } from 'react';
import { Copyable } from '@/components/ui/copyable';
import type { SiteRow } from '@/lib/analytics/sites/contracts';

/** The tag for a site's pages. `vitals` is how its switch starts. */
export function Snippet({ site, vitals = false }: { site: SiteRow; vitals?: boolean }) {
  const [withVitals, setWithVitals] = useState(vitals);
  const tag = withVitals ? site.snippet.replace('></script>', ' data-vitals></script>') : site.snippet;
  return (
    <div className="flex w-full flex-col gap-2 text-left">
      <Copyable name="Snippet" text={tag} />
      <label className="flex w-fit items-center gap-2 py-0.5">
        <input
          type="checkbox"
          checked={withVitals}
          onChange={({ target }) => setWithVitals(target.checked)}
          className="size-4 shrink-0 accent-ink"
        />
        Also measure web vitals
      </label>
    </div>
  );
}
