import { otlpRoute } from '../route';
import { LOGS_EXPORT } from './messages';
import { storeLogs } from './store';

export const answerOtlpLogs = otlpRoute({
  path: '/v1/logs',
  request: LOGS_EXPORT,
  rejectedName: 'rejectedLogRecords',
  store: storeLogs,
});
