import { otlpRoute } from '../route';
import { TRACES_EXPORT } from './messages';
import { storeSpans } from './store';

export const answerOtlpTraces = otlpRoute({
  path: '/v1/traces',
  request: TRACES_EXPORT,
  rejectedName: 'rejectedSpans',
  store: storeSpans,
});
