import { spawn, type ChildProcess } from 'node:child_process';
import type { Readable } from 'node:stream';
import { formatDuration } from '@/lib/platform/duration';
import { errorCode } from '@/lib/platform/errors';
import type { ProbeResult } from '@/lib/probes/kind';
import { oneLine } from '@/lib/probes/results';
import { readPluginOutput } from './plugin-output';

export interface Command {
  command: string[];
  timeoutMs: number;
  env: NodeJS.ProcessEnv;
  /** Holds the process while it runs. */
  running: Set<ChildProcess>;
}

const STATUSES = ['up', 'degraded', 'down', 'unknown'] as const;
const MOST_OUTPUT = 8192;
/** Something that the program left behind may hold its output open. */
const LAST_OUTPUT_MS = 200;

const CANNOT_START: Partial<Record<string, string>> = {
  ENOENT: 'the program, or the interpreter in its first line, was not found',
  EACCES: "the agent's user may not run the program",
};

export function killGroup({ pid }: ChildProcess): void {
  try {
    if (pid) process.kill(-pid, 'SIGKILL');
  } catch {
    // It has ended already.
  }
}

/** The rest is read and dropped, so that the program never waits on a full pipe. */
function keepStart(stream: Readable | null): () => string {
  let text = '';
  stream
    ?.setEncoding('utf8')
    .on('data', (piece: string) => (text += piece.slice(0, MOST_OUTPUT - text.length)));
  return () => text;
}

function unstarted(error: unknown): ProbeResult {
  const code = errorCode(error) ?? 'unknown error';
  const detail = `The command could not be started: ${CANNOT_START[code] ?? code}`;
  return { status: 'unknown', latencyMs: null, detail };
}

function judge({ exitCode, signalCode }: ChildProcess, output: string, complaint: string) {
  const { message, value } = readPluginOutput(output);
  const said = message || complaint.trim().split('\n', 1)[0];
  const status = exitCode === null ? undefined : STATUSES[exitCode];
  const ending = signalCode ? `Ended by ${signalCode}` : `Exit code ${exitCode}`;
  const detail = said ? (status ? said : `${ending}: ${said}`) : status === 'up' ? 'OK' : ending;
  return { status: status ?? 'down', detail: oneLine(detail), value };
}

/** Runs a program without a shell, in a process group of its own. */
export function runCommand({ command, timeoutMs, env, running }: Command): Promise<ProbeResult> {
  return new Promise<ProbeResult>((resolve, reject) => {
    const [program = '', ...args] = command;
    const began = performance.now();
    const child = spawn(program, args, { env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
    child.on('error', reject);
    if (child.pid === undefined) return;
    running.add(child);
    const [output, complaint] = [keepStart(child.stdout), keepStart(child.stderr)];

    function end(result: ProbeResult) {
      if (!running.delete(child)) return;
      clearTimeout(deadline);
      killGroup(child);
      child.stdout.destroy();
      child.stderr.destroy();
      resolve(result);
    }
    const detail = `Timed out after ${formatDuration(timeoutMs)}, and was killed`;
    let deadline = setTimeout(end, timeoutMs, { status: 'down', latencyMs: null, detail });
    child.on('exit', () => {
      const latencyMs = Math.round(performance.now() - began);
      const finish = () => end({ ...judge(child, output(), complaint()), latencyMs });
      clearTimeout(deadline);
      deadline = setTimeout(finish, LAST_OUTPUT_MS);
      child.on('close', finish);
    });
  }).catch(unstarted);
}
