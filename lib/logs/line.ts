export const SEVERITIES = ['trace', 'debug', 'info', 'warning', 'error', 'fatal'] as const;
export type LogSeverity = (typeof SEVERITIES)[number];

/** One entry, which may span several lines of text. */
export interface LogLine {
  ts: number;
  serviceId: string;
  /** Null when neither the sender nor the text tells. */
  severity: LogSeverity | null;
  body: string;
  traceId: string | null;
  spanId: string | null;
  attributes: Record<string, unknown>;
  resource: Record<string, unknown>;
}
