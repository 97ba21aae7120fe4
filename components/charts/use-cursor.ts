import { useState, type KeyboardEvent, type PointerEvent } from 'react';
import { useChangeQuery } from '@/components/data/use-change-query';
import type { TimeRange } from '@/lib/platform/range';
import { middleOf, type Buckets } from './lane';
import { zoomBetween } from './time-axis';

/** A shorter drag, as a share of the chart's width, is a click. */
const SHORTEST_DRAG = 0.015;

/** The cursor that the lanes share, and zooming, by pointer and by keyboard. */
export function useCursor(buckets: Buckets, onZoom: (range: TimeRange) => void) {
  const [at, setAt] = useState<number | null>(null);
  const [dragStart, setDragStart] = useState<number | null>(null);
  const { range, x } = buckets;
  const span = range.to - range.from;
  const last = x.length - 1;
  const index =
    at === null
      ? null
      : Math.max(
          0,
          x.findLastIndex((start) => start <= at),
        );

  function momentUnder({ clientX, currentTarget }: PointerEvent): number {
    const { left, width } = currentTarget.getBoundingClientRect();
    return range.from + span * Math.min(1, Math.max(0, (clientX - left) / width));
  }

  function clear() {
    setAt(null);
    setDragStart(null);
  }

  function onKeyDown(event: KeyboardEvent) {
    const current = index ?? x.length;
    const target = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: last }[event.key];
    if (target !== undefined) {
      event.preventDefault();
      setAt(middleOf(buckets, Math.min(last, Math.max(0, target))));
    } else if (event.key === 'Enter' && at !== null) {
      onZoom(zoomBetween(Math.max(range.from, at - span / 8), Math.min(range.to, at + span / 8)));
    } else if (event.key === 'Escape') clear();
  }

  const handlers = {
    onKeyDown,
    onBlur: clear,
    onPointerCancel: clear,
    onPointerMove: (event: PointerEvent) => setAt(momentUnder(event)),
    onPointerLeave(event: PointerEvent) {
      // A finger leaves as soon as it lifts, and its reading should stay.
      if (event.pointerType !== 'touch') clear();
    },
    onPointerDown(event: PointerEvent) {
      if (event.button !== 0) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      setDragStart(momentUnder(event));
      setAt(momentUnder(event));
    },
    onPointerUp(event: PointerEvent) {
      const end = momentUnder(event);
      if (dragStart !== null && Math.abs(end - dragStart) > span * SHORTEST_DRAG)
        onZoom(zoomBetween(dragStart, end));
      setDragStart(null);
    },
  };

  const selection =
    at === null || dragStart === null ? null : { from: Math.min(at, dragStart), to: Math.max(at, dragStart) };
  return { index, selection, handlers };
}

/** Puts a range into the address. */
export function useZoom(): (range: TimeRange) => void {
  const changeQuery = useChangeQuery();
  return (range) => changeQuery({ ...range, range: undefined });
}
