import { safely } from './safely';
import type { Send } from './send';

// A third of a visitor's burst, so that an error loop leaves room for views.
const MOST_ERRORS = 10;

/** Anything can be thrown; this is what is read of it. */
type Thrown = { message?: string; stack?: string; toString(): string } | null | undefined;

export function watchErrors(send: Send): void {
  const seen = new Set<string>();

  function report(thrown: Thrown, source?: string, line?: number, column?: number) {
    // An Error's own text reads alike in every browser, unlike the event's.
    const message = String((!thrown?.stack && thrown?.message) || thrown);
    const key = [message, source, line, column].join();
    if (seen.has(key) || seen.size >= MOST_ERRORS) return;
    seen.add(key);
    // Chromium starts a stack with the message, and a long one would crowd out the frames.
    send('error', { message, source, line, column, stack: thrown?.stack?.replace(message, '') });
  }

  addEventListener(
    'error',
    safely((event) => {
      if (event.message)
        report((event.error as Thrown) ?? event.message, event.filename, event.lineno, event.colno);
    }),
  );
  addEventListener(
    'unhandledrejection',
    safely((event) => report(event.reason as Thrown)),
  );
}
