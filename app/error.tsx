'use client';

import { FailedPage } from '@/components/shell/failed-page';

export default function Failed({ retry }: { retry: () => void }) {
  return (
    <main className="mx-auto flex max-w-xl flex-col gap-4 px-4 py-24">
      <FailedPage retry={retry} />
    </main>
  );
}
