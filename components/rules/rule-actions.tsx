import { Pause, Pencil, Play } from 'lucide-react';
import { Link, useNavigate } from '@/components/data/link';
import { rulePath } from '@/components/data/paths';
import { useWrite } from '@/components/data/use-write';
import { Button } from '@/components/ui/button';
import { DeleteButton } from '@/components/ui/delete-button';
import { ErrorText } from '@/components/ui/error-text';
import { deleteRule, updateRule, type RuleRow } from '@/lib/health/rules/contracts';
import { fieldsOf } from './fields-of';

export function RuleActions({ rule }: { rule: RuleRow }) {
  const update = useWrite(updateRule);
  const remove = useWrite(deleteRule, { refresh: false });
  const navigate = useNavigate();
  const params = { id: rule.id };
  return (
    <>
      <ErrorText error={update.error} />
      <Button
        busy={update.isPending}
        onClick={() => update.mutate({ params, body: { ...fieldsOf(rule), paused: !rule.paused } })}
      >
        {rule.paused ? <Play /> : <Pause />}
        {rule.paused ? 'Resume' : 'Pause'}
      </Button>
      <Button asChild>
        <Link href={`${rulePath(rule.id)}/edit`}>
          <Pencil />
          Edit
        </Link>
      </Button>
      <DeleteButton
        what="rule"
        name={rule.name}
        loss="Its alerts are cleared; their incidents stay."
        onDelete={() => remove.mutateAsync({ params }).then(() => navigate('/explore/rules'))}
      />
    </>
  );
}
