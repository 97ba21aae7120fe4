import type { Wire } from '../wire';
import { DATA, METRIC } from './messages';

const KINDS = ['gauge', 'sum', 'histogram', 'exponentialHistogram', 'summary'] as const;
const KIND_BY_TAG = new Map(KINDS.map((kind) => [METRIC.tags[kind], kind]));
const TEMPORALITIES = [undefined, 'delta', 'cumulative'] as const;

export type Kind = (typeof KINDS)[number];

export interface Metric {
  name: string;
  description: string;
  unit: string;
  kind: Kind;
  temporality: (typeof TEMPORALITIES)[number];
  isMonotonic: boolean;
  /** Where each point lies on the wire. */
  points: number[];
}

function readData(wire: Wire, metric: Metric, kind: Kind): void {
  const { tags } = DATA;
  metric.kind = kind;
  metric.points = [];
  for (const end = wire.enter(); wire.within(end);) {
    const tag = wire.tag();
    if (tag === tags.dataPoints) metric.points.push(wire.postpone());
    else if (tag === tags.aggregationTemporality) metric.temporality = TEMPORALITIES[wire.uint32()];
    else if (tag === tags.isMonotonic) metric.isMonotonic = wire.bool();
    else wire.pass(tag);
  }
  if (kind === 'gauge' || kind === 'summary') metric.temporality = 'cumulative';
}

export function readMetric(wire: Wire): Metric {
  const { tags } = METRIC;
  const metric: Metric = {
    name: '',
    description: '',
    unit: '',
    kind: 'gauge',
    temporality: undefined,
    isMonotonic: false,
    points: [],
  };
  for (const end = wire.enter(); wire.within(end);) {
    const tag = wire.tag();
    if (tag === tags.name) metric.name = wire.string();
    else if (tag === tags.description) metric.description = wire.string();
    else if (tag === tags.unit) metric.unit = wire.string();
    else if (KIND_BY_TAG.has(tag)) readData(wire, metric, KIND_BY_TAG.get(tag)!);
    else wire.pass(tag);
  }
  return metric;
}
