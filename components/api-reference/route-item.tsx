import clsx from 'clsx';
import { ChevronRight, Link2 } from 'lucide-react';
import { useState } from 'react';
import type { Route } from './document';
import { Prose } from '@/components/ui/prose';
import { RouteDetail } from './route-detail';

export function RouteItem({ route, isLinked }: { route: Route; isLinked: boolean }) {
  const { operationId, method, path, summary } = route;
  const [isOpen, setOpen] = useState(isLinked);
  const [wasLinked, setWasLinked] = useState(isLinked);
  if (isLinked !== wasLinked) {
    setWasLinked(isLinked);
    if (isLinked) setOpen(true);
  }
  return (
    <li id={operationId} className="border-t">
      <div className="flex items-start gap-2">
        <button
          type="button"
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
          className="flex min-w-0 flex-1 items-start gap-2 py-2 text-left"
        >
          <ChevronRight className={clsx('mt-0.5 size-4 shrink-0 text-muted', isOpen && 'rotate-90')} />
          <span className="grid min-w-0 flex-1 gap-x-4 lg:grid-cols-2">
            <span className="flex gap-2 font-mono text-[13px] leading-5">
              <span className={clsx('w-13 shrink-0 font-semibold', method === 'GET' && 'text-muted')}>
                {method}
              </span>{' '}
              <span className="wrap-anywhere">{path}</span>
            </span>{' '}
            <span className="text-muted">
              <Prose text={summary} />
            </span>
          </span>
        </button>
        <a
          href={`#${operationId}`}
          aria-label={`Link to ${method} ${path}`}
          className="mt-1 rounded-md p-1.5 text-faint hover:text-ink"
        >
          <Link2 className="size-4" />
        </a>
      </div>
      {isOpen && (
        <div className="sm:pl-6">
          <RouteDetail route={route} />
        </div>
      )}
    </li>
  );
}
