import { LineSplitter } from './split-lines';

const LONGEST_LINE = 32 * 1024;
const HEADER_BYTES = 8;
const STAMP = /^(\d{4}-\d\d-\d\dT[\d:]{8})(?:\.(\d{1,9}))?(Z|[+-]\d\d:\d\d) ?/;

export interface StampedLine {
  /** Seconds since 1970 with nine decimals, which sort as text and are what `since` takes. */
  stamp: string;
  body: string;
  stream: 'stdout' | 'stderr';
}

/** Reads an engine's log stream. Without a terminal it comes in chunks, each behind its stream and length. */
export function decodeLogStream(hasTerminal: boolean, take: (line: StampedLine) => void) {
  const splitterOf = (stream: StampedLine['stream']) =>
    new LineSplitter(LONGEST_LINE, (line) => {
      const found = STAMP.exec(line);
      if (!found) return;
      const stamp = `${Date.parse(found[1]! + found[3]!) / 1000}.${(found[2] ?? '').padEnd(9, '0')}`;
      take({ stamp, body: line.slice(found[0].length), stream });
    });
  const [stdout, stderr] = [splitterOf('stdout'), splitterOf('stderr')];
  let rest: Buffer = Buffer.alloc(0);

  return {
    push(bytes: Buffer): void {
      if (hasTerminal) return stdout.push(bytes);
      rest = rest.length > 0 ? Buffer.concat([rest, bytes]) : bytes;
      while (rest.length >= HEADER_BYTES) {
        const end = HEADER_BYTES + rest.readUInt32BE(4);
        if (end > 2 ** 21) throw new Error('its log stream is not in the form of Docker or Podman');
        if (rest.length < end) return;
        const splitter = rest[0] === 2 ? stderr : stdout;
        // Each piece of a long line has a stamp of its own.
        const stamp =
          splitter.isInLine && STAMP.exec(rest.toString('latin1', HEADER_BYTES, Math.min(end, 50)));
        splitter.push(rest.subarray(HEADER_BYTES + (stamp ? stamp[0].length : 0), end));
        rest = rest.subarray(end);
      }
    },
    end(): void {
      stdout.end();
      stderr.end();
    },
  };
}
