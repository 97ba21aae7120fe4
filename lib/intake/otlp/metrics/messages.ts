import { attributesField } from '../attributes';
import { defineExport } from '../envelope';
import { defineMessage, type Message } from '../message';

const TIMES = { startTimeUnixNano: [2, 'fixed64'], timeUnixNano: [3, 'fixed64'] } as const;
const TOTALS = { count: [4, 'fixed64'], sum: [5, 'double'] } as const;

export const NUMBER_POINT = defineMessage({
  ...TIMES,
  asDouble: [4, 'double'],
  asInt: [6, 'fixed64'],
  attributes: attributesField(7),
  flags: [8, 'uint32'],
});

export const HISTOGRAM_POINT = defineMessage({
  ...TIMES,
  ...TOTALS,
  bucketCounts: [6, 'fixed64', 'repeated'],
  explicitBounds: [7, 'double', 'repeated'],
  attributes: attributesField(9),
  flags: [10, 'uint32'],
});

export const BUCKETS = defineMessage({ offset: [1, 'sint32'], bucketCounts: [2, 'int64', 'repeated'] });

export const EXPONENTIAL_POINT = defineMessage({
  ...TIMES,
  ...TOTALS,
  attributes: attributesField(1),
  scale: [6, 'sint32'],
  zeroCount: [7, 'fixed64'],
  positive: [8, () => BUCKETS],
  negative: [9, () => BUCKETS],
  flags: [10, 'uint32'],
});

export const QUANTILE = defineMessage({ quantile: [1, 'double'], value: [2, 'double'] });

export const SUMMARY_POINT = defineMessage({
  ...TIMES,
  ...TOTALS,
  quantileValues: [6, () => QUANTILE, 'repeated'],
  attributes: attributesField(7),
  flags: [8, 'uint32'],
});

const dataOf = (point: Message) =>
  defineMessage({
    dataPoints: [1, () => point, 'repeated'],
    aggregationTemporality: [2, 'uint32'],
    isMonotonic: [3, 'bool'],
  });

/** Its tags hold for every kind of metric. */
export const DATA = dataOf(NUMBER_POINT);
const HISTOGRAM = dataOf(HISTOGRAM_POINT);
const EXPONENTIAL_HISTOGRAM = dataOf(EXPONENTIAL_POINT);
const SUMMARY = dataOf(SUMMARY_POINT);

export const METRIC = defineMessage({
  name: [1, 'string'],
  description: [2, 'string'],
  unit: [3, 'string'],
  gauge: [5, () => DATA],
  sum: [7, () => DATA],
  histogram: [9, () => HISTOGRAM],
  exponentialHistogram: [10, () => EXPONENTIAL_HISTOGRAM],
  summary: [11, () => SUMMARY],
});

export const METRICS_EXPORT = defineExport('resourceMetrics', 'scopeMetrics', 'metrics', METRIC);
