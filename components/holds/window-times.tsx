import { formatMoment } from '@/components/ui/format-time';
import { useZone } from '@/components/ui/reader-clock';
import { Time } from '@/components/ui/time';

/** `9 Jan 02:00 to 04:00`, in the reader's zone. */
export function WindowTimes({ starts, ends }: { starts: number; ends: number }) {
  return (
    <>
      <Time at={starts} /> to {formatMoment(ends, starts, useZone())}
    </>
  );
}
