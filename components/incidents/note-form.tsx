import { useState, type KeyboardEvent, type SubmitEvent } from 'react';
import { useWrite } from '@/components/data/use-write';
import { Button } from '@/components/ui/button';
import { ErrorText } from '@/components/ui/error-text';
import { addIncidentNote } from '@/lib/incidents/contracts';

function submitOnShortcut(event: KeyboardEvent<HTMLTextAreaElement>) {
  if (event.key === 'Enter' && (event.metaKey || event.ctrlKey)) event.currentTarget.form?.requestSubmit();
}

export function NoteForm({ incident }: { incident: string }) {
  const [text, setText] = useState('');
  const add = useWrite(addIncidentNote);
  function submit(event: SubmitEvent) {
    event.preventDefault();
    if (add.isPending || !text.trim()) return;
    add.mutate({ params: { id: incident }, body: { text } }, { onSuccess: () => setText('') });
  }
  return (
    <form onSubmit={submit} className="mb-4">
      <div className="flex items-end gap-2">
        <textarea
          aria-label="Note"
          placeholder="Add a note"
          rows={1}
          required
          value={text}
          readOnly={add.isPending}
          onChange={({ target }) => setText(target.value)}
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
