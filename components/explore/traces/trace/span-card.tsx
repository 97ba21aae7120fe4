import type { ReactNode } from 'react';
import { servicePath, tracePath } from '@/components/data/paths';
import { useLazyRead } from '@/components/data/use-read';
import { Badge } from '@/components/ui/badge';
import { Card } from '@/components/ui/card';
import { ErrorText } from '@/components/ui/error-text';
import { Fact, Facts } from '@/components/ui/facts';
import { formatLatency } from '@/components/ui/format-number';
import { ProjectBadge } from '@/components/ui/project-badge';
import { TextLink } from '@/components/ui/text-link';
import { getSpan, type SpanDetails } from '@/lib/traces/contracts';
import type { AttributeValues } from '@/lib/traces/span';
import type { Row } from './rows';
import { DETACHED } from './span-row';

function Attributes({ values }: { values: AttributeValues }) {
  return (
    <dl className="flex flex-col gap-1.5 text-xs wrap-anywhere">
      {Object.entries(values).map(([key, value]) => (
        <div key={key}>
          <dt className="text-muted">{key}</dt>
          <dd className="font-mono whitespace-pre-wrap">
            {typeof value === 'string' ? value : JSON.stringify(value)}
          </dd>
        </div>
      ))}
    </dl>
  );
}

function Part({
  name,
  count,
  open,
  children,
}: {
  name: string;
  count: number;
  open?: boolean;
  children: ReactNode;
}) {
  if (count === 0) return null;
  return (
    <details open={open} className="mt-2 border-t pt-1">
      <summary className="py-1 font-medium">
        {name} <span className="font-normal text-muted">{count}</span>
      </summary>
      <div className="mt-1 flex flex-col gap-2">{children}</div>
    </details>
  );
}

function Details({
  statusMessage,
  attributes,
  events,
  links,
  resource,
  start,
}: SpanDetails & { start: number }) {
  return (
    <>
      {statusMessage && <p className="mt-2 border-t pt-2 whitespace-pre-wrap">{statusMessage}</p>}
      <Part name="Events" count={events.length} open>
        {events.map((event, index) => (
          <div key={index}>
            <p className="mb-1">
              {event.name}{' '}
              <span className="text-muted">after {formatLatency(Math.max(0, event.ts - start))}</span>
            </p>
            <Attributes values={event.attributes} />
          </div>
        ))}
      </Part>
      <Part name="Attributes" count={Object.keys(attributes).length} open>
        <Attributes values={attributes} />
      </Part>
      <Part name="Links" count={links.length} open>
        {links.map(({ traceId, spanId }, index) => (
          <TextLink key={index} href={tracePath(traceId, spanId)}>
            {traceId}
          </TextLink>
        ))}
      </Part>
      <Part name="Resource" count={Object.keys(resource).length}>
        <Attributes values={resource} />
      </Part>
    </>
  );
}

export function SpanCard({ traceId, row, traceStart }: { traceId: string; row: Row; traceStart: number }) {
  const { data, error, isPlaceholderData } = useLazyRead(getSpan, {
    params: { id: traceId, spanId: row.id },
  });
  return (
    <Card
      title={`Span ${row.name}`}
      actions={row.failed && <Badge tone="down">Failed</Badge>}
      className="wrap-anywhere"
    >
      <Facts>
        <Fact name="Service">
          <TextLink href={servicePath(row.service)} owner={row.project}>
            {row.service}
          </TextLink>{' '}
          <ProjectBadge id={row.project} />
        </Fact>
        <Fact name="Took">
          {formatLatency(row.durationMs)}, from {formatLatency(row.ts - traceStart)}
        </Fact>
        <Fact name="Kind">{row.kind}</Fact>
        <Fact name="Id">{row.id}</Fact>
        {row.detached && <Fact name={DETACHED[row.detached]}>{row.parentId}</Fact>}
      </Facts>
      <ErrorText error={error} className="mt-2" />
      {data && !isPlaceholderData && <Details {...data} start={row.ts} />}
    </Card>
  );
}
