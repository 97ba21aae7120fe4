'use client';

import { Zap } from 'lucide-react';
import { useWrite } from '@/components/data/use-write';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { ErrorText } from '@/components/ui/error-text';
import { testCheck } from '@/lib/checks/contracts';
import { TrialResult } from './trial-result';

export function TestNowButton({ id, from }: { id: string; from: string | null }) {
  const trial = useWrite(testCheck, { refresh: false });
  const run = () => trial.mutate({ params: { id } });
  return (
    <Dialog
      title="Test now"
      description={`One run from ${from ?? "kogut's worker"}. It is not stored and alerts nobody.`}
      onOpenChange={(open) => open && run()}
      trigger={
        <Button>
          <Zap />
          Test now
        </Button>
      }
    >
      <div role="status" className="min-h-28">
        {trial.isPending && <p className="text-muted">Waiting for the answer…</p>}
        {trial.data && <TrialResult trial={trial.data} />}
        <ErrorText error={trial.error} />
      </div>
      <div className="mt-4 flex justify-end">
        <Button busy={trial.isPending} onClick={run}>
          Test again
        </Button>
      </div>
    </Dialog>
  );
}
