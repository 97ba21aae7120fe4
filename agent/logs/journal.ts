import { spawn } from 'node:child_process';
import { setTimeout as delay } from 'node:timers/promises';
import { now } from '@/lib/platform/clock';
import { errorMessage } from '@/lib/platform/errors';
import { createTroubleLog } from '../log';
import type { Settings } from '../settings';
import { Gatherer, type ReadLine } from './gatherer';
import { isGlob, matcherOf } from './globs';
import type { Shipper } from './shipper';
import { LineSplitter } from './split-lines';

const KEY = 'journal';
const LONGEST_RECORD = 256 * 1024;
const ARGUMENTS = [
  '--output=json',
  '--output-fields=MESSAGE,PRIORITY,UNIT,_SYSTEMD_UNIT,_PID',
  '--all',
  '--follow',
  '--no-tail',
];
const NO_ACCESS = /insufficient permissions|not seeing messages/;

interface JournalRecord {
  __CURSOR: string;
  __REALTIME_TIMESTAMP: string;
  /** Bytes, when it holds control characters such as colours. */
  MESSAGE?: string | number[] | null;
  PRIORITY?: string;
  /** The unit that systemd itself speaks of. */
  UNIT?: string;
  _SYSTEMD_UNIT?: string;
  _PID?: string;
}

function lineOf(json: string): ReadLine | null {
  try {
    const record = JSON.parse(json) as JournalRecord;
    const { MESSAGE: message, _PID: pid, PRIORITY: priority = '' } = record;
    const name = (pid === '1' && record.UNIT) || record._SYSTEMD_UNIT;
    if (typeof name !== 'string') return null;
    return {
      name,
      writer: `${name} ${pid}`,
      position: `--after-cursor=${record.__CURSOR}`,
      at: Math.floor(Number(record.__REALTIME_TIMESTAMP) / 1000),
      body: typeof message === 'string' ? message : Buffer.from(message ?? []).toString(),
      priority: /^[0-7]$/.test(priority) ? Number(priority) : undefined,
    };
  } catch {
    return null;
  }
}

const since = (at: number) => `--since=@${(at / 1000).toFixed(3)}`;

/** Follows the named units until `signal` ends it. A position is the argument that makes journalctl go on. */
export async function followJournal({ logs, everyMs }: Settings, shipper: Shipper, signal: AbortSignal) {
  const units = logs.units.map((name) => (/\.(service|scope)$/.test(name) ? name : `${name}.service`));
  const isNamed = matcherOf(units);
  // journalctl expands a glob once, and would miss the units that come later.
  const filters = units.some(isGlob) ? [] : units.map((unit) => `--unit=${unit}`);
  const trouble = createTroubleLog('journal');
  const position = (shipper.positions[KEY] ??= since(shipper.beginning));
  const gatherer = new Gatherer(shipper, { key: KEY, kind: 'unit', rate: logs.rate }, position);

  function complain(said: string): void {
    if (/seek to cursor/.test(said)) gatherer.position = since(now());
    const help = 'the agent may not read it. Run the installer again with -s -- --journal';
    if (!signal.aborted) trouble.failed(NO_ACCESS.test(said) ? help : said.trim().slice(0, 300));
  }

  async function read(): Promise<void> {
    const child = spawn('journalctl', [...ARGUMENTS, ...filters, gatherer.position], {
      signal,
      env: { ...process.env, LC_ALL: 'C', SYSTEMD_COLORS: '0' },
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    child.on('error', (error) => complain(`journalctl cannot be run: ${error.message}`));
    child.stderr.on('data', (said: Buffer) => complain(said.toString()));
    const splitter = new LineSplitter(LONGEST_RECORD, (json) => {
      const line = lineOf(json);
      if (line && isNamed(line.name)) gatherer.take(line);
    });
    for await (const bytes of child.stdout) {
      splitter.push(bytes as Buffer);
      await shipper.room(signal);
    }
  }

  while (!signal.aborted) {
    await read().catch((error: unknown) => complain(errorMessage(error)));
    gatherer.flush();
    await delay(everyMs, undefined, { signal }).catch(() => {});
  }
}
