import clsx from 'clsx';
import { usePathname } from 'next/navigation';
import { Link } from '@/components/data/link';
import { useSummary } from '@/components/data/use-summary';
import { Badge } from '@/components/ui/badge';
import { formatCount } from '@/components/ui/format-number';
import { StatusMark } from '@/components/ui/status-mark';
import { isShowing, SCREENS, type Screen } from './screens';

function Signal({ screen }: { screen: Screen }) {
  const summary = useSummary();
  const count = screen.count?.(summary);
  const status = screen.status?.(summary);
  if (count)
    return <Badge tone={summary.status === 'down' ? 'down' : 'degraded'}>{formatCount(count)}</Badge>;
  return (status === 'down' || status === 'degraded') && <StatusMark status={status} className="mr-1.5" />;
}

export function Navigation({ onNavigate }: { onNavigate: () => void }) {
  const pathname = usePathname();
  return (
    <nav aria-label="Screens">
      <ul className="flex flex-col gap-0.5">
        {SCREENS.map((screen, index) => (
          <li key={screen.path}>
            {screen.group !== SCREENS[index - 1]?.group && (
              <p className="px-2.5 pt-4 pb-1 text-xs text-muted">{screen.group}</p>
            )}
            <Link
              href={screen.path}
              onClick={onNavigate}
              aria-current={isShowing(screen, pathname) ? 'page' : undefined}
              className={clsx(
                'flex h-11 items-center gap-2.5 rounded-lg border px-2.5 md:h-8.5',
                isShowing(screen, pathname)
                  ? 'bg-surface font-semibold'
                  : 'border-transparent hover:bg-ink/5',
              )}
            >
              <screen.icon className="size-4 text-muted" />
              <span className="flex-1">{screen.label}</span>
              <Signal screen={screen} />
            </Link>
          </li>
        ))}
      </ul>
    </nav>
  );
}
