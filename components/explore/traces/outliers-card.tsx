import { useRead } from '@/components/data/use-read';
import { Card } from '@/components/ui/card';
import { countOf, formatCount, formatLatency } from '@/components/ui/format-number';
import { ProjectBadge } from '@/components/ui/project-badge';
import { Table, Td, Th } from '@/components/ui/table';
import { getTraceOutliers, type Frame } from '@/lib/traces/contracts';
import { Flamegraph, keyOfFrame, nameOfFrame } from './flamegraph';
import { readsOf, type Selection } from './selection';

const MOST_LISTED = 5;

const HEAD = (
  <>
    <Th>Own time, per trace</Th>
    <Th numeric className="w-20 max-sm:hidden">
      Band
    </Th>
    <Th numeric className="w-20 max-sm:hidden">
      Rest
    </Th>
    <Th numeric className="w-22">
      Extra
    </Th>
  </>
);

const extraOf = ({ bandSelfMs, restSelfMs }: Frame) => bandSelfMs - restSelfMs;

/** A span that several callers reach is one suspect. */
function suspectsOf(frames: Frame[]): Frame[] {
  const byName = new Map<string, Frame>();
  for (const frame of frames) {
    const { bandSelfMs = 0, restSelfMs = 0 } = byName.get(keyOfFrame(frame)) ?? {};
    byName.set(keyOfFrame(frame), {
      ...frame,
      bandSelfMs: bandSelfMs + frame.bandSelfMs,
      restSelfMs: restSelfMs + frame.restSelfMs,
    });
  }
  return [...byName.values()]
    .filter((frame) => extraOf(frame) >= 0.01)
    .sort((a, b) => extraOf(b) - extraOf(a))
    .slice(0, MOST_LISTED);
}

export function OutliersCard({ selection }: { selection: Selection }) {
  const { band, rest, sampled, flamegraph } = useRead(getTraceOutliers, readsOf(selection).outliers).data;
  if (band.traces === 0) return <Card title="No trace is in this band" />;
  const suspects = suspectsOf(flamegraph);
  const others =
    rest.traces > 0
      ? `against ${formatLatency(rest.averageMs)} for ${formatCount(rest.traces)} of the rest`
      : 'and there are no others to compare';
  const averages = `${formatLatency(band.averageMs)} on average for ${countOf(band.traces, 'trace')} of the band, ${others}.`;
  return (
    <Card
      title={
        suspects[0] && rest.traces > 0
          ? `These traces spend ${formatLatency(extraOf(suspects[0]))} more in ${nameOfFrame(suspects[0])}`
          : 'Where these traces spend their time'
      }
      description={sampled ? `${averages} This is a sample, spread over the range.` : averages}
      className="wrap-anywhere"
    >
      <Flamegraph frames={flamegraph} totalMs={band.averageMs} />
      {suspects.length > 0 && (
        <Table label="Extra time" head={HEAD} fixed>
          {suspects.map((frame) => (
            <tr key={keyOfFrame(frame)}>
              <Td>
                <span className="text-muted">{frame.service}</span> {frame.endpoint}{' '}
                <ProjectBadge id={frame.project} />
              </Td>
              <Td numeric className="max-sm:hidden">
                {formatLatency(frame.bandSelfMs)}
              </Td>
              <Td numeric className="max-sm:hidden">
                {formatLatency(frame.restSelfMs)}
              </Td>
              <Td numeric className="font-medium">
                +{formatLatency(extraOf(frame))}
              </Td>
            </tr>
          ))}
        </Table>
      )}
    </Card>
  );
}
