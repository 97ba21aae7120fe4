import type { ReactNode } from 'react';
import { Link, type OwnedLink } from '@/components/data/link';

export function TextLink({ children, ...target }: OwnedLink & { children: ReactNode }) {
  return (
    <Link
      {...target}
      className="text-link underline decoration-link/35 underline-offset-2 hover:decoration-link"
    >
      {children}
    </Link>
  );
}
