'use client';

import { Link } from '@/components/data/link';
import { useCan, useViewer } from '@/components/data/viewer';
import type { Section } from './sections';

interface SectionNavProps {
  sections: Pick<Section, 'slug' | 'title' | 'adminOnly' | 'instanceWide'>[];
  current: string;
}

export function SectionNav({ sections, current }: SectionNavProps) {
  const admin = useCan('admin');
  const limited = useViewer()?.limited;
  return (
    <nav aria-label="Settings" className="mb-1 flex flex-wrap gap-1 border-b pb-3">
      {sections
        .filter(({ adminOnly, instanceWide }) => (admin || !adminOnly) && !(instanceWide && limited))
        .map(({ slug, title }) => (
          <Link
            key={slug}
            href={`/settings/${slug}`}
            aria-current={slug === current ? 'page' : undefined}
            className="rounded-lg px-3 py-1.5 font-medium text-muted hover:text-ink aria-[current]:bg-ink/8 aria-[current]:text-ink"
          >
            {title}
          </Link>
        ))}
    </nav>
  );
}
