import { Search } from 'lucide-react';
import { Dialog } from 'radix-ui';
import { useEffect, useState } from 'react';
import { useNavigate } from '@/components/data/link';
import { SearchResults } from './search-results';

export function SearchDialog({ onNavigate }: { onNavigate: () => void }) {
  const [open, setOpen] = useState(false);
  const navigate = useNavigate();

  useEffect(() => {
    function toggleOnShortcut(event: KeyboardEvent) {
      if (!(event.metaKey || event.ctrlKey) || event.key.toLowerCase() !== 'k') return;
      event.preventDefault();
      setOpen((wasOpen) => !wasOpen);
    }
    document.addEventListener('keydown', toggleOnShortcut);
    return () => document.removeEventListener('keydown', toggleOnShortcut);
  }, []);

  function choose(path: string) {
    setOpen(false);
    onNavigate();
    navigate(path);
  }

  return (
    <Dialog.Root open={open} onOpenChange={setOpen}>
      <Dialog.Trigger
        aria-keyshortcuts="Meta+K Control+K"
        className="flex h-11 items-center gap-2.5 rounded-lg border bg-surface px-2.5 text-muted hover:text-ink md:h-8.5"
      >
        <Search className="size-4" />
        Search
        <kbd aria-hidden className="ml-auto font-sans text-xs max-md:hidden">
          ⌘K
        </kbd>
      </Dialog.Trigger>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-40 bg-scrim p-3 sm:pt-[12vh]">
          <Dialog.Content
            aria-describedby={undefined}
            className="mx-auto max-w-xl rounded-xl border bg-surface shadow-xl outline-none"
          >
            <Dialog.Title className="sr-only">Search</Dialog.Title>
            <SearchResults onChoose={choose} />
          </Dialog.Content>
        </Dialog.Overlay>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
