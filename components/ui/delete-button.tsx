import { Trash2 } from 'lucide-react';
import { Button } from './button';
import { ConfirmDialog } from './confirm-dialog';

interface DeleteButtonProps {
  /** A noun, such as "check". */
  what: string;
  name: string;
  /** What goes with it. */
  loss: string;
  onDelete: () => Promise<unknown>;
}

export function DeleteButton({ what, name, loss, onDelete }: DeleteButtonProps) {
  const trigger = (
    <Button size="icon" aria-label={`Delete ${what}`} title={`Delete ${what}`}>
      <Trash2 />
    </Button>
  );
  return (
    <ConfirmDialog
      trigger={trigger}
      title={`Delete ${name}?`}
      description={`${loss} This cannot be undone.`}
      onConfirm={onDelete}
    />
  );
}
