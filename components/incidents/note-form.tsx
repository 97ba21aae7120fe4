import { useEffect, useRef, type KeyboardEvent, type SubmitEvent } from 'react';
import { useWrite } from '@/components/data/use-write';
import { useViewer } from '@/components/data/viewer';
import { Button } from '@/components/ui/button';
import { ErrorText } from '@/components/ui/error-text';
import { addIncidentNote } from '@/lib/incidents/contracts';

function submitOnShortcut(event: KeyboardEvent<HTMLTextAreaElement>) {
  if (event.key === 'Enter' && (event.metaKey || event.ctrlKey)) event.currentTarget.form?.requestSubmit();
}

export function NoteForm({ incident }: { incident: string }) {
  const field = useRef<HTMLTextAreaElement>(null);
  // The tab keeps the draft, so it outlasts a look at another page and a session that ends.
  const draft = `note ${incident} ${useViewer()?.email}`;
  useEffect(() => {
    if (field.current) field.current.value ||= sessionStorage.getItem(draft) ?? '';
  }, [draft]);
  const add = useWrite(addIncidentNote);
  function clear() {
    sessionStorage.removeItem(draft);
    field.current?.form?.reset();
  }
  function submit(event: SubmitEvent) {
    event.preventDefault();
    const text = field.current?.value ?? '';
    if (add.isPending || !text.trim()) return;
    add.mutate({ params: { id: incident }, body: { text } }, { onSuccess: clear });
  }
  return (
    <form onSubmit={submit} className="mb-4">
      <div className="flex items-end gap-2">
        <textarea
          aria-label="Note"
          placeholder="Add a note"
          rows={1}
          required
          ref={field}
          readOnly={add.isPending}
          onChange={({ target }) => sessionStorage.setItem(draft, target.value)}
          onKeyDown={submitOnShortcut}
          className="field-sizing-content max-h-60 min-h-9 min-w-0 flex-1 resize-none rounded-lg border border-line-strong px-2.5 py-1.75 placeholder:text-muted max-sm:text-base/5"
        />
        <Button type="submit" busy={add.isPending}>
          Add note
        </Button>
      </div>
      <ErrorText error={add.error} className="mt-1.5" />
    </form>
  );
}
