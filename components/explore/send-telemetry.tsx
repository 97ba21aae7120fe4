import type { ReactNode } from 'react';
import { useWrite } from '@/components/data/use-write';
import { useCan, useViewer } from '@/components/data/viewer';
import { Button } from '@/components/ui/button';
import { Copyable } from '@/components/ui/copyable';
import { ErrorText } from '@/components/ui/error-text';
import { useOrigin } from '@/components/ui/use-origin';
import { createToken } from '@/lib/access/contracts';

const LABELS = { metrics: 'Metrics', traces: 'Traces', logs: 'Logs' };
type Signal = keyof typeof LABELS;

function otelVariables(signal: Signal, origin: string, token: string): string {
  const name = signal.toUpperCase();
  return `${signal === 'metrics' ? '' : 'OTEL_SERVICE_NAME=my-service\n'}OTEL_${name}_EXPORTER=otlp
OTEL_EXPORTER_OTLP_${name}_PROTOCOL=http/protobuf
OTEL_EXPORTER_OTLP_${name}_ENDPOINT=${origin}/v1/${signal}
OTEL_EXPORTER_OTLP_${name}_HEADERS=Authorization=Bearer%20${token}`;
}

interface SendTelemetryProps {
  signal: Signal;
  /** Shown opposite the button that makes a token. */
  choice?: ReactNode;
  /** What to paste, when that is not OpenTelemetry's variables. */
  snippet?: (origin: string, token: string) => { name: string; text: string };
}

export function SendTelemetry({ signal, choice, snippet }: SendTelemetryProps) {
  const origin = useOrigin();
  const { project, readOnly } = useViewer() ?? {};
  const isAdmin = useCan('admin');
  const create = useWrite(createToken, { refresh: false });
  const token = create.data?.token ?? 'YOUR_TOKEN';
  const shown = snippet?.(origin, token) ?? {
    name: 'In your program’s environment',
    text: otelVariables(signal, origin, token),
  };
  return (
    <div className="flex flex-col gap-4 [&_code]:whitespace-pre-wrap">
      <div className="flex flex-wrap items-center justify-between gap-2 empty:hidden">
        {choice}
        {isAdmin && !readOnly && !create.data && (
          <Button
            variant="primary"
            busy={create.isPending}
            onClick={() => create.mutate({ body: { scope: 'agent', label: LABELS[signal], project } })}
          >
            Make a token
          </Button>
        )}
      </div>
      <ErrorText error={create.error} />
      <Copyable {...shown} />
      <p role="status" className="text-muted">
        {create.data
          ? 'The new token is filled in. Copy it now: kogut keeps only its hash, and cannot show it again.'
          : `It needs a token with the agent scope, which can only send data.${isAdmin ? '' : ' Ask an admin for one.'}`}
      </p>
    </div>
  );
}
