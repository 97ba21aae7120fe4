import { useWrite } from '@/components/data/use-write';
import { useCan } from '@/components/data/viewer';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { ErrorText } from '@/components/ui/error-text';
import { Fact, Facts } from '@/components/ui/facts';
import { Notice } from '@/components/ui/notice';
import { ProjectBadge } from '@/components/ui/project-badge';
import { Ago, Due } from '@/components/ui/time';
import { approveDraft, rejectDraft, type Draft } from '@/lib/checks/drafts/contracts';
import { factsOf } from './facts';

function Decision({ draft: { id, problem } }: { draft: Draft }) {
  const approve = useWrite(approveDraft);
  const reject = useWrite(rejectDraft);
  return (
    <>
      <ErrorText error={approve.error ?? reject.error} />
      <Button busy={reject.isPending} onClick={() => reject.mutate({ params: { id } })}>
        Reject
      </Button>
      {problem === null && (
        <Button variant="primary" busy={approve.isPending} onClick={() => approve.mutate({ params: { id } })}>
          Approve
        </Button>
      )}
    </>
  );
}

export function DraftCard({ draft }: { draft: Draft }) {
  const [isAdmin, canWrite] = [useCan('admin'), useCan('write')];
  return (
    <Card
      title={String(draft.check.name)}
      className="max-w-3xl wrap-anywhere"
      description={
        <>
          Proposed by {draft.proposedBy} <Ago at={draft.createdAt} />, expires <Due at={draft.expiresAt} />{' '}
          <ProjectBadge id={draft.project} />
        </>
      }
      actions={isAdmin && canWrite && <Decision draft={draft} />}
    >
      {draft.problem && (
        <div className="mb-3">
          <Notice tone="degraded" title="It cannot be approved now">
            {draft.problem}
          </Notice>
        </div>
      )}
      <Facts>
        {factsOf(draft.check).map(([name, value]) => (
          <Fact key={name} name={name}>
            <span className="inline-block text-left whitespace-pre-wrap">{value}</span>
          </Fact>
        ))}
      </Facts>
    </Card>
  );
}
