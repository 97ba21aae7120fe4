import { Link } from '@/components/data/link';
import { tracePath } from '@/components/data/paths';
import { useRead } from '@/components/data/use-read';
import { Card } from '@/components/ui/card';
import { countOf, formatCount } from '@/components/ui/format-number';
import { ProjectBadge } from '@/components/ui/project-badge';
import { Table, Td, Th } from '@/components/ui/table';
import { listTraceErrors } from '@/lib/traces/contracts';
import { ShowMore } from '../metrics/show-more';
import { MOST_ERRORS, pollOf, readsOf, type Selection } from './selection';

const HEAD = (
  <>
    <Th>Deepest cause</Th>
    <Th numeric className="w-22">
      Requests
    </Th>
  </>
);

export function ErrorsCard({ selection }: { selection: Selection }) {
  const { errors, total, failed, examined, sampled } = useRead(
    listTraceErrors,
    readsOf(selection).errors,
    pollOf(selection.range),
  ).data;
  if (failed === 0) return null;
  const basis =
    examined === 0
      ? 'Their spans are no longer kept.'
      : sampled && `Estimated from ${formatCount(examined)} of them, spread over the range.`;
  return (
    <Card title={`Why ${countOf(failed, 'request')} failed`} description={basis}>
      {total > 0 && (
        <Table label="Errors" head={HEAD} fixed>
          {errors.map(({ project, service, endpoint, cause, count, sample }) => (
            <tr
              key={[service, endpoint, sample.traceId, sample.spanId].join()}
              className="relative hover:bg-ink/4"
            >
              <Td className="wrap-anywhere">
                <Link
                  href={tracePath(sample.traceId, sample.spanId)}
                  className="font-medium after:absolute after:inset-0"
                >
                  <span className="line-clamp-2">{sample.message}</span>
                </Link>
                <p className="line-clamp-3 text-[13px] text-muted">
                  <ProjectBadge id={project} /> {service} {endpoint}
                  {(cause.service !== service || cause.endpoint !== endpoint) &&
                    ` → ${cause.service} ${cause.endpoint}`}
                </p>
              </Td>
              <Td numeric>
                {sampled && '≈ '}
                {formatCount(count)}
              </Td>
            </tr>
          ))}
        </Table>
      )}
      <ShowMore shown={errors.length} total={total} what="causes" most={MOST_ERRORS} />
    </Card>
  );
}
