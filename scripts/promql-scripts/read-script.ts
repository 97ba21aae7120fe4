import { readNumber } from '@/lib/promql/functions/number-text';
import { readMagnitude } from '@/lib/promql/parse/literals';
import { parseSelector } from '@/lib/promql/parse/parse';
import type { Steps } from '@/lib/promql/result';
import type { Labels } from '@/lib/series/schema';

/** Null is a gap. */
export type Point = number | 'stale' | 'native' | null;

interface Row {
  labels: Labels;
  points: Point[];
  /** The row gives start times for the series of its labels, not samples. */
  isStartTimes: boolean;
}

interface Expectation {
  kind: string;
  /** What follows the kind, such as `msg: …`. */
  detail: string;
}

export interface Case {
  command: 'eval';
  line: number;
  query: string;
  /** An instant query has a step of 0. */
  steps: Steps;
  expectations: Expectation[];
  rows: Row[];
}

export interface Load {
  command: 'load';
  stepMs: number;
  /** Prometheus also stores each classic histogram of this block as a native one. */
  addsNative: boolean;
  rows: Row[];
}

export type Command = Case | Load | { command: 'clear' };

function readMs(text: string): number {
  const ms = Math.round(readMagnitude({ text, position: text }) * 1000);
  return text.startsWith('-') ? -ms : ms;
}

/** Reads `from 0 to 1m step 10s`. */
export function readSteps(text: string): Steps {
  const [start, end, stepMs] = /from (\S+) to (\S+) step (\S+)/.exec(text)!.slice(1).map(readMs);
  return { start: start!, end: end!, stepMs: stepMs! };
}

function readValue(text: string): number {
  const value = readNumber(text);
  if (Number.isNaN(value) && !/^[+-]?nan$/i.test(text)) throw new Error(`"${text}" is not a number`);
  return value;
}

/** Reads `1`, `_`, `stale`, `_x3`, `1x3` or `1+2x3`. A native histogram comes as `H`. */
function readPoints(text: string): Point[] {
  const [, head, times] = /^(.*?)(?:x(\d+))?$/.exec(text)!;
  if (head === '_') return new Array<Point>(Number(times ?? 1)).fill(null);
  const length = Number(times ?? 0) + 1;
  if (head === 'stale' || head!.startsWith('H'))
    return new Array<Point>(length).fill(head === 'stale' ? head : 'native');
  const [first, change = 0] = head!
    .split(/(?<=[^eE+-])(?=[+-])/)
    .map((part) => readValue(part.replace(/^\+(?=-)/, '')));
  let value = first!;
  return Array.from({ length }, (_, index) => (index === 0 ? value : (value += change)));
}

function readRow(text: string): Row {
  const isScalar = /^([+-]?(inf|nan)|[\d.+-]\S*)$/i.test(text);
  const [, name, braces, mark, rest] = isScalar
    ? ['', '', '', '', text]
    : /^([\w:]*)\s*(\{(?!\{)(?:"(?:[^"\\]|\\.)*"|[^"}])*\})?(@st)?(.*)$/.exec(text)!;
  // A selector needs a matcher that is not empty, and a row may have none.
  const matchers = braces ? parseSelector(`{_="_",${braces.slice(1)}`).slice(1) : [];
  const pairs = [{ name: '__name__', value: name }, ...matchers].filter(({ value }) => value !== '');
  const words =
    rest
      .replace(/\{\{.*?\}\}/g, 'H')
      .replace(/#.*/, '')
      .match(/\S+/g) ?? [];
  return {
    labels: Object.fromEntries(pairs.map(({ name, value }) => [name, value])),
    points: mark ? [] : words.flatMap(readPoints),
    isStartTimes: Boolean(mark),
  };
}

function readCommand(text: string, line: number): Command | undefined {
  if (text === 'clear') return { command: 'clear' };
  const load = /^load(_with_nhcb)?\s+(\S+)$/.exec(text);
  if (load) return { command: 'load', stepMs: readMs(load[2]!), addsNative: Boolean(load[1]), rows: [] };
  const found =
    /^eval(?:_(fail|warn|info|ordered))?\s+(?:instant(?:\s+at\s+(\S+))?|range\s+(from \S+ to \S+ step \S+))\s+(.+)$/.exec(
      text,
    );
  if (!found) return undefined;
  const [, kind, at = '0', range, query] = found;
  const steps = range ? readSteps(range) : { start: readMs(at), end: readMs(at), stepMs: 0 };
  return {
    command: 'eval',
    line,
    query: query!,
    steps,
    expectations: kind ? [{ kind, detail: '' }] : [],
    rows: [],
  };
}

function addLine(commands: Command[], text: string, line: number) {
  const command = readCommand(text, line);
  if (command) return void commands.push(command);
  const open = commands.at(-1);
  if (!open || open.command === 'clear') throw new Error('expected load, eval or clear');
  const expectation = /^expect\s+(\w+)\s*(.*)$/.exec(text);
  if (expectation && open.command === 'eval')
    open.expectations.push({ kind: expectation[1]!, detail: expectation[2]! });
  else open.rows.push(readRow(text));
}

/** Reads the format of Prometheus's query tests. */
export function readScript(script: string): Command[] {
  const commands: Command[] = [];
  script.split('\n').forEach((raw, index) => {
    const text = raw.trim();
    try {
      if (text && !text.startsWith('#')) addLine(commands, text, index + 1);
    } catch (cause) {
      throw new Error(`line ${index + 1} cannot be read: ${String(cause)}`, { cause });
    }
  });
  return commands;
}
