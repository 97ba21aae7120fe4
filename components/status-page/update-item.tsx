import { Pencil } from 'lucide-react';
import { useWrite } from '@/components/data/use-write';
import { useCan } from '@/components/data/viewer';
import { SchemaForm } from '@/components/form/schema-form';
import { Button } from '@/components/ui/button';
import { Time } from '@/components/ui/time';
import { correctBulletinUpdate, correction, type BulletinView } from '@/lib/status-page/bulletins/contracts';
import { STAGE_WORDS } from '@/lib/status-page/bulletins/wording';
import { PublicDialog } from './public-dialog';

export function UpdateItem({ update }: { update: BulletinView['updates'][number] }) {
  const { id, status, text, at, editedAt } = update;
  const correct = useWrite(correctBulletinUpdate);
  const trigger = (
    <Button variant="ghost" size="icon" aria-label="Correct this update" title="Correct this update">
      <Pencil />
    </Button>
  );
  return (
    <li className="flex items-start justify-between gap-2">
      <div className="min-w-0">
        <p className="text-[13px] text-muted">
          <span className="font-medium text-ink">{STAGE_WORDS[status]}</span> · <Time at={at} />
          {editedAt !== null && ' · corrected'}
        </p>
        <p className="whitespace-pre-wrap wrap-anywhere">{text}</p>
      </div>
      {useCan('write') && (
        <PublicDialog title="Correct this update" description="Nobody is mailed again." trigger={trigger}>
          {(close) => (
            <SchemaForm
              schema={correction}
              initial={{ text }}
              submitLabel="Save"
              onSubmit={(body) => correct.mutateAsync({ params: { id }, body }).then(close)}
            />
          )}
        </PublicDialog>
      )}
    </li>
  );
}
