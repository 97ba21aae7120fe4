import { pino } from 'pino';
import { errorCode, errorMessage, rootCause } from './errors';
import { processWide } from './process-wide';

// An allow-list: errors carry requests, rows and query parameters in their other properties.
function serializeError(error: unknown) {
  const cause = rootCause(error);
  return {
    message: errorMessage(error),
    code: errorCode(error),
    stack: cause instanceof Error ? cause.stack : undefined,
  };
}

/** JSON lines on standard output. Log ids and names; never a URL, a header or a body. */
export const log = processWide('log', () =>
  pino({
    level: process.env.KOGUT_LOG_LEVEL ?? 'info',
    base: { pid: process.pid },
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
    serializers: { err: serializeError },
  }),
);
