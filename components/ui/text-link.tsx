import type { ReactNode } from 'react';
import { Link } from '@/components/data/link';

export function TextLink({ href, children }: { href: string; children: ReactNode }) {
  return (
    <Link
      href={href}
      className="text-link underline decoration-link/35 underline-offset-2 hover:decoration-link"
    >
      {children}
    </Link>
  );
}
