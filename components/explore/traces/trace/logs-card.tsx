import { useState } from 'react';
import { Card } from '@/components/ui/card';
import { Segmented } from '@/components/ui/segmented';
import { TraceLogs } from '../../logs/trace-logs';

const SUBJECTS = [
  { value: 'trace', label: 'Whole trace' },
  { value: 'span', label: 'This span' },
] as const;

export function LogsCard({ traceId, spanId }: { traceId: string; spanId: string }) {
  const [subject, setSubject] = useState<(typeof SUBJECTS)[number]['value']>('trace');
  return (
    <Card
      title="Logs"
      actions={<Segmented label="Lines of" options={SUBJECTS} value={subject} onChange={setSubject} />}
    >
      <TraceLogs traceId={traceId} spanId={subject === 'span' ? spanId : undefined} />
    </Card>
  );
}
