import type { Point } from '@/lib/health/inspections/lines';
import { milliseconds, percent } from '@/lib/health/inspections/wording';
import { strongestOf } from '../machine/finding';
import { examineResources, inPercentOf, type Resourced } from '../machine/service-looks';
import { findBreach, findClimb } from '../statistics/excursion';

/** Percent of one CPU. A smaller rise delays nothing, however many times the usual it is. */
const LEAST_RISE = 15;
const NEAR_LIMIT = 85;
const LEAST_THROTTLED = 10;
const LEAST_DELAY_MS = 50;
const LOOP_BUSY = 90;

/** Each point no higher than the one before it, since a loop is wholly busy for the one reading after a start. */
const sustained = (points: Point[]) =>
  points.slice(1).map(([time, value], i): Point => [time, Math.min(value, points[i]![1])]);

const findUse = ({ name, lines, span, who }: Resourced) =>
  strongestOf(
    lines.cpu,
    (points) => findClimb(points, span, LEAST_RISE),
    ({ usual, level }, instance) => ({
      kind: 'cpu',
      title: `${name} uses far more CPU than usual`,
      text: `${who(instance)} uses ${percent(level)} of one CPU, up from ${percent(usual)}.`,
      fix: `Find what keeps ${name} busy, and meanwhile give it more CPU or another instance.`,
    }),
  );

function findLimit({ name, lines, span, who }: Resourced) {
  const shares = inPercentOf(lines.cpu, lines.cpuLimit);
  const fix = `Raise the CPU limit of ${name}, or add an instance.`;
  return [
    ...strongestOf(
      shares.length > 0 ? shares : lines.cpuShare,
      (points) => findBreach(points, span, NEAR_LIMIT),
      ({ usual, level }, instance) => ({
        kind: 'cpu',
        title: `${name} is at its CPU limit`,
        text: `${who(instance)} uses ${percent(level)} of the CPU that it may; ${percent(usual)} is usual.`,
        fix,
      }),
    ),
    ...strongestOf(
      inPercentOf(lines.throttled, lines.periods),
      (points) => findClimb(points, span, LEAST_THROTTLED),
      ({ usual, level }, instance) => ({
        kind: 'cpu',
        title: `${name} is throttled by its CPU limit`,
        text: `${who(instance)} is throttled ${percent(level)} of the time, up from ${percent(usual)}.`,
        fix,
      }),
    ),
  ];
}

function findBlockedLoop({ name, lines, span, who }: Resourced) {
  const words = {
    kind: 'cpu',
    title: `The event loop of ${name} is blocked`,
    fix: `Find the synchronous work in ${name}, and split it up or move it to a worker thread.`,
  } as const;
  return [
    ...strongestOf(
      lines.loopDelay,
      (points) => findClimb(points, span, LEAST_DELAY_MS, 1),
      ({ usual, level }, instance) => ({
        ...words,
        text: `The event loop of ${who(instance)} is late by ${milliseconds(level)} (p99), up from ${milliseconds(usual)}.`,
      }),
    ),
    ...strongestOf(
      lines.loopBusy,
      (points) => findBreach(sustained(points), span, LOOP_BUSY),
      ({ usual, level }, instance) => ({
        ...words,
        text: `The event loop of ${who(instance)} is ${percent(level)} busy; ${percent(usual)} is usual.`,
      }),
    ),
  ];
}

export const examineCpu = examineResources(
  'CPU',
  ['cpu', 'cpuShare', 'throttled', 'loopDelay', 'loopBusy'],
  (service) => [findUse, findLimit, findBlockedLoop].flatMap((find) => find(service)),
);
