import { useSearchParams } from 'next/navigation';
import { statusOf } from '@/components/data/call';
import { useSummary } from '@/components/data/use-summary';
import { Notice } from '@/components/ui/notice';
import { Time } from '@/components/ui/time';

/** Faults of kogut itself, above every screen. */
export function Banners() {
  const { outage, workerRunning, configError, project } = useSummary();
  const wanted = useSearchParams().get('project');
  return (
    <div aria-live="polite" className="flex flex-col gap-4 empty:-mt-4">
      {outage && (
        <Notice
          tone="down"
          title={
            statusOf(outage.error)
              ? `kogut cannot answer: ${outage.error.message}`
              : 'kogut cannot be reached'
          }
        >
          This page shows what was true at <Time at={outage.lastHeardAt} precision="second" />. It catches up
          by itself.
        </Notice>
      )}
      {!outage && !workerRunning && (
        <Notice tone="down" title="The worker is not running">
          Nothing is checked and nobody is told until it is back. Start it with <code>kogut worker</code>.
        </Notice>
      )}
      {configError && (
        <Notice tone="degraded" title="kogut.toml has an error, so the last good version stays in force">
          {configError.message}
          <p className="text-muted">
            <code>
              {configError.line === null ? configError.file : `${configError.file}:${configError.line}`}
            </code>{' '}
            since <Time at={configError.since} />
          </p>
        </Notice>
      )}
      {wanted && wanted !== project.id && (
        <Notice tone="degraded" title={`This is the project ${project.name}`}>
          The address names one that does not exist, or that you may not see.
        </Notice>
      )}
    </div>
  );
}
