import { useRouter } from 'next/navigation';
import { useId, useState, useTransition } from 'react';
import { useChangeQuery } from '@/components/data/use-change-query';
import { Button } from '@/components/ui/button';
import { ErrorText } from '@/components/ui/error-text';
import { QueryEditor } from '../editor/query-editor';

/** Node refuses a request whose address and headers pass 16 KiB, and the address is sent twice. */
const LONGEST_IN_ADDRESS = 7000;

/** Running a query puts it into the address, so that back and forward lead through earlier ones. */
export function QueryForm({ query, refusal }: { query: string; refusal: string | null }) {
  const [draft, setDraft] = useState({ of: query, text: query });
  const [isRunning, startRunning] = useTransition();
  const changeQuery = useChangeQuery();
  const router = useRouter();
  const noteId = useId();
  if (draft.of !== query) setDraft({ of: query, text: query });

  const text = draft.text.trim();
  const isTooLong = new URLSearchParams({ text }).toString().length > LONGEST_IN_ADDRESS;
  const fault = isTooLong ? 'this query is too long for an address; send it to the API' : refusal;
  function run() {
    if (isTooLong) return;
    startRunning(() => {
      if (text === query) router.refresh();
      else changeQuery({ query: text, search: undefined, limit: undefined });
    });
  }

  return (
    <div className="flex flex-col gap-1.5">
      <div className="flex items-start gap-2">
        <QueryEditor
          value={draft.text}
          onChange={(typed) => setDraft(({ of }) => ({ of, text: typed }))}
          onRun={run}
          invalid={fault !== null}
          describedBy={noteId}
        />
        <Button variant="primary" busy={isRunning} onClick={run}>
          Run
        </Button>
      </div>
      <div id={noteId}>
        {fault ? (
          <ErrorText error={new Error(fault)} />
        ) : (
          <p className="text-xs text-muted max-sm:hidden">
            Enter runs it, Shift+Enter starts a line, and Ctrl+Space suggests metrics, labels and functions.
          </p>
        )}
      </div>
    </div>
  );
}
