import type { ReactNode } from 'react';
import { Logo } from '@/components/ui/logo';

export function AuthFrame({
  title,
  description,
  children,
}: {
  title: string;
  description?: string;
  children: ReactNode;
}) {
  return (
    <main className="mx-auto flex min-h-dvh max-w-sm flex-col gap-6 px-4 pt-[12vh] pb-8">
      <title>{`${title} · kogut`}</title>
      <div className="text-center">
        <Logo />
      </div>
      <div className="rounded-xl border bg-surface p-6">
        <h1 className="text-lg font-bold tracking-tight wrap-anywhere">{title}</h1>
        {description && <p className="mt-1 text-muted">{description}</p>}
        <div className="mt-5 flex flex-col gap-3">{children}</div>
      </div>
    </main>
  );
}
