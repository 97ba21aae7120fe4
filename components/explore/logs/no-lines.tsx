import { EmptyState } from '@/components/ui/empty-state';
import { SendTelemetry } from '../send-telemetry';
import type { Selection } from './selection';

export function NoLines({ selection: { filter, range } }: { selection: Selection }) {
  if (Object.keys(filter).length > 0 || !range.range)
    return <EmptyState title="No lines match" description="Take off a filter, or choose a longer time." />;
  return (
    <div className="mx-auto max-w-2xl pb-4">
      <EmptyState
        title="No logs have arrived in this time"
        description="Point an OpenTelemetry exporter at kogut, or name containers and units under [logs] in an agent’s file. Lines appear here by themselves."
      />
      <SendTelemetry signal="logs" />
    </div>
  );
}
