/** One plain line on standard error. The journal adds the time. */
export function say(message: string): void {
  process.stderr.write(`${message.replace(/\s*\n\s*/g, ' ')}\n`);
}

/** Logs a lasting trouble once, again when it changes, and when it ends. */
export function createTroubleLog(subject: string) {
  let last: string | undefined;
  return {
    failed(message: string) {
      if (message !== last) say(`${subject}: ${message}`);
      last = message;
    },
    worked() {
      if (last !== undefined) say(`${subject}: works again`);
      last = undefined;
    },
  };
}
