import { Card } from '@/components/ui/card';
import type { CheckDetail } from './detail';
import { Waterfall } from './waterfall';

export function Timings({ timings }: Pick<CheckDetail, 'timings'>) {
  return (
    <Card title="Where the time goes">
      {timings && Object.keys(timings).length > 0 ? (
        <Waterfall timings={timings} />
      ) : (
        <p className="text-muted">No recent run got far enough to be timed.</p>
      )}
    </Card>
  );
}
