import { Link, type OwnedLink } from '@/components/data/link';

/** The name that opens a table's row. A long one is cut after two lines. */
export function RowLink({ name, ...target }: OwnedLink & { name: string }) {
  return (
    <Link {...target} title={name} className="line-clamp-2 py-0.5 font-medium wrap-anywhere hover:underline">
      {name}
    </Link>
  );
}
