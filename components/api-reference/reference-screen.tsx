'use client';

import { useEffect, useMemo, useState, useSyncExternalStore } from 'react';
import { useLazyRead } from '@/components/data/use-read';
import { Card } from '@/components/ui/card';
import { EmptyState } from '@/components/ui/empty-state';
import { ErrorText } from '@/components/ui/error-text';
import { PageHeader } from '@/components/ui/page-header';
import { SearchField } from '@/components/ui/search-field';
import { getOpenApi } from '@/lib/platform/status/contracts';
import { narrow, subjectsOf, type Subject } from './document';
import { RouteItem } from './route-item';

function onHashChange(changed: () => void) {
  addEventListener('hashchange', changed);
  return () => removeEventListener('hashchange', changed);
}

function Subjects({ subjects }: { subjects: Subject[] }) {
  const [search, setSearch] = useState('');
  const anchor = useSyncExternalStore(
    onHashChange,
    () => location.hash.slice(1),
    () => '',
  );
  // The browser looked for the anchor before the document had come.
  useEffect(() => {
    document.getElementById(anchor)?.scrollIntoView();
  }, [anchor]);
  const found = narrow(subjects, search);
  return (
    <>
      <div className="flex">
        <SearchField label="Search the routes" value={search} onChange={setSearch} />
      </div>
      {found.length === 0 ? (
        <Card>
          <EmptyState title={`No route matches “${search}”`} />
        </Card>
      ) : (
        <nav aria-label="Subjects" className="flex flex-wrap gap-1.5">
          {found.map(({ name, anchor, routes }) => (
            <a key={name} href={`#${anchor}`} className="rounded-lg bg-ink/6 px-2.5 py-1 hover:bg-ink/10">
              {name} <span className="text-muted tabular-nums">{routes.length}</span>
            </a>
          ))}
        </nav>
      )}
      {found.map((subject) => (
        <div key={subject.name} id={subject.anchor}>
          <Card title={subject.name} className="pb-1">
            <ul>
              {subject.routes.map((route) => (
                <RouteItem key={route.operationId} route={route} isLinked={route.operationId === anchor} />
              ))}
            </ul>
          </Card>
        </div>
      ))}
    </>
  );
}

export function ReferenceScreen() {
  // Half a megabyte of schemas has no place in the page's HTML.
  const { data, error } = useLazyRead(getOpenApi, {});
  const subjects = useMemo(() => data && subjectsOf(data), [data]);
  return (
    <>
      <PageHeader
        title="API reference"
        description={
          <>
            Times are UTC milliseconds, and fields that end in <code>Ms</code> are durations. Programs can
            read all this from{' '}
            <a href={getOpenApi.path} className="text-link underline underline-offset-2">
              openapi.json
            </a>
            .
          </>
        }
      />
      <ErrorText error={error} />
      {subjects && <Subjects subjects={subjects} />}
      {!subjects && !error && (
        <p role="status" className="text-muted">
          Loading the routes…
        </p>
      )}
    </>
  );
}
