import type { ServiceEvidence } from '../evidence/services';
import { judgeHighest } from '../findings';
import type { Inspection } from '../inspection';
import { chartOf } from '../lines';
import { milliseconds, percent } from '../wording';

const DELAY_MS = { warning: 100, critical: 1000 };
const BUSY = 90;

export const eventLoop: Inspection<ServiceEvidence> = {
  name: 'event-loop',
  title: 'Event loop',
  needs: "Add `@opentelemetry/instrumentation-runtime-node`, or send prom-client's default metrics.",
  appliesTo: ({ types, lines }) =>
    types.includes('nodejs') || lines('loopDelay').length + lines('loopBusy').length > 0,
  examine: ({ lines }) => [
    judgeHighest(
      'Delay',
      lines('loopDelay'),
      DELAY_MS,
      (name, ms) => `The event loop of ${name} is late by ${milliseconds(ms)} (p99).`,
    ),
    judgeHighest(
      'Use',
      lines('loopBusy'),
      { warning: BUSY },
      (name, busy) => `The event loop of ${name} is ${percent(busy)} busy.`,
    ),
  ],
  charts: ({ lines }) => [
    chartOf('Delay, p99', 'milliseconds', lines('loopDelay'), { threshold: DELAY_MS.warning }),
    chartOf('Busy', 'percent', lines('loopBusy'), { threshold: BUSY }),
  ],
};
