import { Plus, X } from 'lucide-react';
import { Button } from '@/components/ui/button';

export function AddRowButton({ list, onClick }: { list: string; onClick: () => void }) {
  return (
    <Button size="sm" aria-label={`Add to ${list}`} className="self-start" onClick={onClick}>
      <Plus />
      Add
    </Button>
  );
}

export function RemoveRowButton({ row, onClick }: { row: string; onClick: () => void }) {
  return (
    <Button variant="ghost" size="icon" aria-label={`Remove ${row}`} onClick={onClick}>
      <X />
    </Button>
  );
}
