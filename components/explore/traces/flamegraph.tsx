import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { formatLatency } from '@/components/ui/format-number';
import type { Frame } from '@/lib/traces/contracts';

const ROW_PX = 26;
/** Of the width in view. Thinner frames show once their parent is zoomed into. */
const THINNEST = 0.03;

export const nameOfFrame = ({ service, endpoint }: Frame) => `${service} ${endpoint}`;
export const keyOfFrame = (frame: Frame) => `${frame.project} ${nameOfFrame(frame)}`;

/** Each frame starts where its parent does, after its earlier siblings. */
function layOut(frames: Frame[]) {
  const next = [0];
  const paths: string[] = [];
  return frames.map((frame) => {
    const start = next[frame.depth] ?? 0;
    next[frame.depth] = start + frame.bandMs;
    next[frame.depth + 1] = start;
    const path = (paths[frame.depth] = `${paths[frame.depth - 1] ?? ''}${keyOfFrame(frame)}\n`);
    return { frame, start, path };
  });
}

const describe = (frame: Frame) =>
  `${nameOfFrame(frame)}: ${formatLatency(frame.bandMs)} a trace, against ${formatLatency(frame.restMs)} in the rest`;

/** As wide as its time in the band, and the darker the more of that the rest does not spend. */
export function Flamegraph({ frames, totalMs }: { frames: Frame[]; totalMs: number }) {
  const [zoomPath, setZoomPath] = useState('');
  const [pointed, setPointed] = useState<Frame>();
  const all = layOut(frames);
  const zoom = all.find(({ path }) => path === zoomPath);
  const [from, width] = zoom ? [zoom.start, zoom.frame.bandMs] : [0, totalMs];
  const shown = all.filter(
    ({ frame, path }) =>
      frame.bandMs > width * THINNEST && (!zoom || path.startsWith(zoomPath) || zoomPath.startsWith(path)),
  );
  const rows = Math.max(0, ...shown.map(({ frame }) => frame.depth)) + 1;
  return (
    <>
      <div
        role="group"
        aria-label="Flamegraph"
        className="relative"
        style={{ height: rows * ROW_PX }}
        onPointerLeave={() => setPointed(undefined)}
      >
        {shown.map(({ frame, start, path }) => (
          <button
            key={path}
            type="button"
            aria-label={describe(frame)}
            onClick={() => setZoomPath(path)}
            onFocus={() => setPointed(frame)}
            onPointerEnter={() => setPointed(frame)}
            className="absolute truncate rounded border border-surface text-left indent-1.5 text-xs hover:border-ink focus-visible:z-10"
            style={{
              top: frame.depth * ROW_PX,
              height: ROW_PX,
              left: `${(Math.max(0, start - from) / width) * 100}%`,
              width: `${Math.min(1, frame.bandMs / width) * 100}%`,
              background: `color-mix(in srgb, var(--color-series) ${Math.round(Math.max(0, 1 - frame.restMs / frame.bandMs) * 48)}%, var(--color-line))`,
            }}
          >
            {nameOfFrame(frame)}
          </button>
        ))}
      </div>
      <div className="mt-1 flex min-h-10 items-center justify-between gap-2 text-[13px] text-muted">
        <p className="line-clamp-2 wrap-anywhere">
          {pointed
            ? describe(pointed)
            : 'Width is time in the band. The bluer, the more of it the rest does not spend. Choose a frame to zoom.'}
        </p>
        {zoom && (
          <Button size="sm" onClick={() => setZoomPath('')}>
            Zoom out
          </Button>
        )}
      </div>
    </>
  );
}
