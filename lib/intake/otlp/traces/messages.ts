import { attributesField } from '../attributes';
import { defineExport } from '../envelope';
import { defineMessage } from '../message';

export const EVENT = defineMessage({
  timeUnixNano: [1, 'fixed64'],
  name: [2, 'string'],
  attributes: attributesField(3),
});

export const LINK = defineMessage({ traceId: [1, 'id'], spanId: [2, 'id'] });

export const STATUS = defineMessage({ message: [2, 'string'], code: [3, 'uint32'] });

export const SPAN = defineMessage({
  traceId: [1, 'id'],
  spanId: [2, 'id'],
  parentSpanId: [4, 'id'],
  name: [5, 'string'],
  kind: [6, 'uint32'],
  startTimeUnixNano: [7, 'fixed64'],
  endTimeUnixNano: [8, 'fixed64'],
  attributes: attributesField(9),
  events: [11, () => EVENT, 'repeated'],
  links: [13, () => LINK, 'repeated'],
  status: [15, () => STATUS],
});

export const TRACES_EXPORT = defineExport('resourceSpans', 'scopeSpans', 'spans', SPAN);
