import { attributesField, valueField } from '../attributes';
import { defineExport } from '../envelope';
import { defineMessage } from '../message';

export const LOG_RECORD = defineMessage({
  timeUnixNano: [1, 'fixed64'],
  severityNumber: [2, 'uint32'],
  severityText: [3, 'string'],
  body: valueField(5),
  attributes: attributesField(6),
  traceId: [9, 'id'],
  spanId: [10, 'id'],
  observedTimeUnixNano: [11, 'fixed64'],
  eventName: [12, 'string'],
});

export const LOGS_EXPORT = defineExport('resourceLogs', 'scopeLogs', 'logRecords', LOG_RECORD);
