import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeSync } from 'node:fs';
import { errorCode } from '@/lib/platform/errors';
import { dieBy, exitCodeOf, startWithSignals } from './signals';
import { Tail } from './tail';
import { closeInlets, openTaps, type Tap } from './tap';

interface Ending {
  code: number;
  signal?: NodeJS.Signals;
}

const CANNOT_START: Record<string, string> = { ENOENT: 'command not found', EACCES: 'permission denied' };

function complain(text: string): string {
  const line = `kogut: ${text.replace(/\s*\n\s*/g, ' ')}\n`;
  try {
    writeSync(2, line);
  } catch {
    // Standard error may be closed or full, which must not change the result either.
  }
  return line;
}

/** Without a place for pipes the command still runs, on this process's own outputs. */
function tapsIfPossible(tail: Tail): Tap[] {
  try {
    return openTaps(tail);
  } catch (error) {
    const reason = errorCode(error) ?? 'mkfifo failed';
    tail.add(Buffer.from(`kogut: no output was kept, since no pipe could be made in TMPDIR (${reason})\n`));
    return [];
  }
}

async function execute(program: string, args: string[], tail: Tail): Promise<Ending> {
  const taps = tapsIfPossible(tail);
  let ending: [number, null] | [null, NodeJS.Signals];
  try {
    const stdio = [0, taps[0]?.inlet ?? 1, taps[1]?.inlet ?? 2];
    const child = startWithSignals(() => spawn(program, args, { stdio }));
    closeInlets(taps);
    ending = (await once(child, 'exit')) as typeof ending;
  } catch (error) {
    const cause = program ? (errorCode(error) ?? 'unknown error') : 'ENOENT';
    tail.add(Buffer.from(complain(`${program}: ${CANNOT_START[cause] ?? `cannot be started (${cause})`}`)));
    return { code: cause === 'ENOENT' ? 127 : 126 };
  }
  await Promise.all([...new Set(taps)].map((tap) => tap.drain()));
  const [code, signal] = ending;
  const failure = taps.find((tap) => tap.failure)?.failure;
  if (failure) {
    // The command would have met this error itself, and a dump that was cut short must not pass.
    tail.add(Buffer.from(complain(`the command's output could not be written (${failure})`)));
    if (code === 0 || signal === 'SIGPIPE') return { code: 1 };
  }
  if (signal === null) return { code };
  tail.add(Buffer.from(`\nkogut: the command was ended by ${signal}\n`));
  return { code: exitCodeOf(signal), signal };
}

/** `kogut run PING_URL -- COMMAND`. Ends this process the way that the command ended. */
export async function runReported(words: string[]): Promise<never> {
  const [url = '', ...rest] = words[0] === '--' ? ['', ...words] : words;
  const [program, ...args] = rest[0] === '--' ? rest.slice(1) : rest;
  if (program === undefined) throw new Error('the command is missing; write: kogut run PING_URL -- COMMAND');

  // The process list would show the token for as long as the command runs.
  process.title = 'kogut run';
  const tail = new Tail();
  const ended = execute(program, args, tail);
  // Loaded only now, so that the command does not wait for it.
  const reportEnd = (await import('./report')).reportStart(url);
  const { code, signal } = await ended;
  const failure = await reportEnd(code, tail.bytes());
  if (failure) complain(`this run was not reported: ${failure}`);
  return signal ? dieBy(signal) : process.exit(code);
}
