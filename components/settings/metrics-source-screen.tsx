'use client';

import { useRead } from '@/components/data/use-read';
import { useWrite } from '@/components/data/use-write';
import { useCan } from '@/components/data/viewer';
import { FormDialog } from '@/components/form/form-dialog';
import { SchemaForm } from '@/components/form/schema-form';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { Fact, Facts } from '@/components/ui/facts';
import { countOf } from '@/components/ui/format-number';
import { LockedNotice } from '@/components/ui/locked-notice';
import { PageHeader } from '@/components/ui/page-header';
import { ProjectBadge } from '@/components/ui/project-badge';
import { MASK } from '@/lib/probes/kind';
import {
  getMetricsSource,
  metricsSourceFields,
  removeMetricsSource,
  setMetricsSource,
  testMetricsSource,
  type MetricsSourceRow,
} from '@/lib/promql/remote/contracts';

const CREDENTIALS = { none: 'None', bearer: 'A bearer token', basic: 'A user name and password' };
const STORED = { stored: true, prominent: true };

function EditButton({ source, onSaved }: { source?: MetricsSourceRow; onSaved?: () => void }) {
  const save = useWrite(setMetricsSource);
  const basic = source?.authentication === 'basic' ? STORED : {};
  return (
    <FormDialog
      title={source ? 'Edit the metrics source' : 'Add a metrics source'}
      description={
        source && 'Changing the URL drops the credentials and headers, unless you enter them again.'
      }
      trigger={source ? <Button>Edit</Button> : <Button variant="primary">Add a source</Button>}
    >
      {(close) => (
        <SchemaForm
          schema={metricsSourceFields}
          overrides={{
            url: {},
            token: source?.authentication === 'bearer' ? STORED : {},
            username: basic,
            password: basic,
          }}
          initial={
            source && {
              url: source.url,
              allowPrivate: source.allowPrivate,
              headers: Object.fromEntries(source.headerNames.map((name) => [name, MASK])),
            }
          }
          submitLabel="Save"
          onSubmit={(body) =>
            save
              .mutateAsync({ body: { ...body, headers: body.headers ?? {} } })
              .then(onSaved)
              .then(close)
          }
        />
      )}
    </FormDialog>
  );
}

function SourceCard({ source }: { source: MetricsSourceRow }) {
  const test = useWrite(testMetricsSource);
  const remove = useWrite(removeMetricsSource);
  const writer = useCan('write');
  return (
    <Card title="Metrics source" className="max-w-xl">
      <div className="flex flex-col gap-3">
        <Facts>
          <Fact name="URL">
            <span className="break-all">{source.url}</span> <ProjectBadge id={source.project} />
          </Fact>
          <Fact name="Credentials">{CREDENTIALS[source.authentication]}</Fact>
          <Fact name="Headers">{source.headerNames.join(', ') || 'None'}</Fact>
          <Fact name="Private address">{source.allowPrivate ? 'Allowed' : 'Refused'}</Fact>
        </Facts>
        {source.managed && <LockedNotice what="metrics source" />}
        {writer && (
          <div className="flex flex-wrap gap-2">
            <Button busy={test.isPending} onClick={() => test.mutate({})}>
              Test
            </Button>
            {!source.managed && (
              <>
                <EditButton source={source} onSaved={test.reset} />
                <ConfirmDialog
                  trigger={<Button>Remove</Button>}
                  title="Remove the metrics source?"
                  description="Charts and rules no longer see its series, so alerts about them clear. Its data is not touched."
                  confirmLabel="Remove"
                  onConfirm={() => remove.mutateAsync({})}
                />
              </>
            )}
          </div>
        )}
        <p role="status" className="font-medium empty:-mt-3">
          {test.data && (
            <span className="text-up-ink">It answered, with {countOf(test.data.metrics, 'metric')}.</span>
          )}
          {test.error && <span className="text-down-ink">{test.error.message}</span>}
        </p>
      </div>
    </Card>
  );
}

export function MetricsSourceScreen() {
  const { sources } = useRead(getMetricsSource, {}).data;
  const writer = useCan('write');
  return (
    <>
      <PageHeader
        title={sources.length > 0 ? 'Metrics also come from outside' : 'All metrics are kept in kogut'}
        description="Explore, rules, diagnosis and AI agents can query VictoriaMetrics, Mimir, Thanos or Prometheus beside kogut's own series."
        actions={writer && sources.length === 0 && <EditButton />}
      />
      {sources.map((source) => (
        <SourceCard key={source.project} source={source} />
      ))}
    </>
  );
}
