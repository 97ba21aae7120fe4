import { useViewer } from '@/components/data/viewer';
import { Badge } from './badge';

/** Whose a row is. It shows only where a view mixes the rows of its members. */
export function ProjectBadge({ id }: { id: string | undefined }) {
  const { view, project } = useViewer() ?? {};
  const owner = view?.id === project ? view?.members.find((member) => member.id === id) : undefined;
  return (
    owner && (
      <Badge>
        <span title={owner.name} className="max-w-24 truncate">
          {owner.name}
        </span>
      </Badge>
    )
  );
}
