import { useViewer } from '@/components/data/viewer';
import { Badge } from '@/components/ui/badge';

const list = new Intl.ListFormat('en');

export function ReadOnlyNote() {
  const { readOnly, view, project } = useViewer()!;
  if (!readOnly) return null;
  const names = view?.members.map(({ name }) => name) ?? [];
  const shown = view?.members.find(({ id }) => id === project);
  return (
    <p role="note" className="text-[13px] text-muted wrap-anywhere print:hidden">
      <Badge>Read-only</Badge>{' '}
      {view
        ? `This is a view over ${list.format(names) || 'no project'}.`
        : 'You see this project through a view.'}
      {shown && <strong className="font-medium text-ink"> This page shows only {shown.name}.</strong>}
    </p>
  );
}
