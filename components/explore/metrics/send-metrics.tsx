import { useState } from 'react';
import { Segmented } from '@/components/ui/segmented';
import { SendTelemetry } from '../send-telemetry';

const SENDERS = [
  { value: 'prometheus', label: 'Prometheus' },
  { value: 'otel', label: 'OpenTelemetry' },
] as const;

const remoteWriteBlock = (origin: string, token: string) => ({
  name: 'In prometheus.yml',
  text: `remote_write:
  - url: ${origin}/prometheus/api/v1/write
    authorization:
      credentials: ${token}`,
});

export function SendMetrics() {
  const [sender, setSender] = useState<(typeof SENDERS)[number]['value']>('prometheus');
  return (
    <SendTelemetry
      signal="metrics"
      choice={<Segmented label="Sender" options={SENDERS} value={sender} onChange={setSender} />}
      snippet={sender === 'prometheus' ? remoteWriteBlock : undefined}
    />
  );
}
