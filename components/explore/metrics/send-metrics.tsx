import { useState } from 'react';
import { useOrigin } from '@/components/ui/use-origin';
import { useWrite } from '@/components/data/use-write';
import { useCan, useViewer } from '@/components/data/viewer';
import { Button } from '@/components/ui/button';
import { Copyable } from '@/components/ui/copyable';
import { ErrorText } from '@/components/ui/error-text';
import { Segmented } from '@/components/ui/segmented';
import { createToken } from '@/lib/access/contracts';

const SENDERS = [
  { value: 'prometheus', label: 'Prometheus' },
  { value: 'otel', label: 'OpenTelemetry' },
] as const;

const remoteWriteBlock = (origin: string, token: string) => `remote_write:
  - url: ${origin}/prometheus/api/v1/write
    authorization:
      credentials: ${token}`;

const otelVariables = (origin: string, token: string) => `OTEL_METRICS_EXPORTER=otlp
OTEL_EXPORTER_OTLP_METRICS_PROTOCOL=http/protobuf
OTEL_EXPORTER_OTLP_METRICS_ENDPOINT=${origin}/v1/metrics
OTEL_EXPORTER_OTLP_METRICS_HEADERS=Authorization=Bearer%20${token}`;

export function SendMetrics() {
  const [sender, setSender] = useState<(typeof SENDERS)[number]['value']>('prometheus');
  const origin = useOrigin();
  const project = useViewer()?.project;
  const isAdmin = useCan('admin');
  const create = useWrite(createToken, { refresh: false });
  const token = create.data?.token ?? 'YOUR_TOKEN';
  return (
    <div className="flex flex-col gap-4 [&_code]:whitespace-pre-wrap">
      <div className="flex flex-wrap items-center justify-between gap-2">
        <Segmented label="Sender" options={SENDERS} value={sender} onChange={setSender} />
        {isAdmin && !create.data && (
          <Button
            variant="primary"
            busy={create.isPending}
            onClick={() => create.mutate({ body: { scope: 'agent', label: 'Metrics', project } })}
          >
            Make a token
          </Button>
        )}
      </div>
      <ErrorText error={create.error} />
      {sender === 'prometheus' ? (
        <Copyable name="In prometheus.yml" text={remoteWriteBlock(origin, token)} />
      ) : (
        <Copyable name="In your program’s environment" text={otelVariables(origin, token)} />
      )}
      <p role="status" className="text-muted">
        {create.data
          ? 'The new token is filled in. Copy it now: kogut keeps only its hash, and cannot show it again.'
          : `It needs a token with the agent scope, which can only send data.${isAdmin ? '' : ' Ask an admin for one.'}`}
      </p>
    </div>
  );
}
