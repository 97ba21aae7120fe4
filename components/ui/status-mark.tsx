import clsx from 'clsx';
import type { Status } from '@/lib/platform/fields';

const RING = 'M6 1a5 5 0 1 0 0 10A5 5 0 0 0 6 1zm0 1.8a3.2 3.2 0 1 1 0 6.4 3.2 3.2 0 0 1 0-6.4z';

/** Worst first. Each has its own shape, so that colour is never the only sign. */
export const STATUSES: Record<Status, { word: string; fill: string; shape: string }> = {
  down: { word: 'Down', fill: 'fill-down', shape: 'M6 0l6 6-6 6-6-6z' },
  degraded: { word: 'Degraded', fill: 'fill-degraded', shape: 'M6 .8L11.8 11H.2z' },
  unknown: { word: 'Unknown', fill: 'fill-faint', shape: 'M1 4.8h10v2.4H1z' },
  pending: { word: 'Pending', fill: 'fill-faint', shape: RING },
  up: { word: 'Up', fill: 'fill-up', shape: 'M6 1.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9z' },
  paused: { word: 'Paused', fill: 'fill-faint', shape: 'M2 1.5h3v9H2zm5 0h3v9H7z' },
};

interface StatusMarkProps {
  status: Status;
  /** In place of the status's own word. */
  word?: string;
  withWord?: boolean;
  faded?: boolean;
  className?: string;
}

/** A status as a shape, with its word either beside it or for screen readers and on hover. */
export function StatusMark({
  status,
  word = STATUSES[status].word,
  withWord,
  faded,
  className,
}: StatusMarkProps) {
  const { fill, shape } = STATUSES[status];
  return (
    <span
      className={clsx('inline-flex shrink-0 items-center gap-1.5', className)}
      {...(!withWord && { role: 'img', 'aria-label': word, title: word })}
    >
      <svg aria-hidden viewBox="0 0 12 12" className={clsx('size-2.5 shrink-0', faded ? 'fill-faint' : fill)}>
        <path d={shape} fillRule="evenodd" />
      </svg>
      {withWord && word}
    </span>
  );
}
