import { MissingPage } from '@/components/shell/missing-page';

export default function NotFound() {
  return (
    <main className="mx-auto flex max-w-xl flex-col gap-4 px-4 py-24">
      <MissingPage />
    </main>
  );
}
