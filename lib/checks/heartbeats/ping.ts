import { stripVTControlCharacters } from 'node:util';

/** The bytes of a body that are kept. */
export const BODY_LIMIT = 10_000;

/** What a job said. */
export interface Report {
  signal: 'success' | 'fail' | 'start' | 'log';
  exitCode?: number;
  /** Pairs a start with its end. */
  rid?: string;
  output?: string;
  /** As the job measured it. */
  durationMs?: number;
}

export interface Ping extends Report {
  ts: number;
}

export const reportOfExit = (exitCode: number): Report => ({
  signal: exitCode === 0 ? 'success' : 'fail',
  exitCode,
});

/** The start of a body as text that can be stored and shown, whatever its bytes are. */
export function outputOf(body: Uint8Array): string | undefined {
  // As part of a stream, a character that the cut splits is left out.
  const decoded = new TextDecoder().decode(body.subarray(0, BODY_LIMIT), { stream: true });
  const plain = stripVTControlCharacters(decoded).replace(/\r\n?/g, '\n');
  return plain.replace(/[^\P{Cc}\n\t]/gu, '\uFFFD').trim() || undefined;
}
