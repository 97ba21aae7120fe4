import { otlpRoute } from '../route';
import { METRICS_EXPORT } from './messages';
import { storeMetrics } from './store';

export const answerOtlpMetrics = otlpRoute({
  path: '/v1/metrics',
  request: METRICS_EXPORT,
  rejectedName: 'rejectedDataPoints',
  store: storeMetrics,
});
