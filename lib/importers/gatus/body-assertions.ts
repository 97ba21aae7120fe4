import { parseJsonPath } from '@/lib/probes/http/json-path';
import { NoEquivalent } from '../draft';
import { argumentOf, optionsOf, type Condition } from './condition';
import { numberOf } from './statuses';

export interface Translation {
  expect: Record<string, unknown>[];
  /** How the assertions differ from the condition. */
  change?: string;
}

function onlyOption(value: string): string {
  const [only = '', ...others] = optionsOf(value);
  if (others.length > 0) throw new NoEquivalent('kogut has any() only for the status');
  return only;
}

/** Gatus compares text, so `1.0` and `007` can only have matched a string. */
function typed(text: string): string | number | boolean {
  if (text === 'true' || text === 'false') return text === 'true';
  return Number.isFinite(Number(text)) && String(Number(text)) === text ? Number(text) : text;
}

/** kogut's bounds leave the limit out, so one that includes it moves by `step`. */
function bound({ operator, value }: Condition, step: number) {
  const slack = operator.endsWith('=') ? step : 0;
  const moved = (by: number) => Number((numberOf(value) + by).toFixed(9));
  return operator.startsWith('>') ? { above: moved(-slack) } : { below: moved(slack) };
}

function lengthAssertion(condition: Condition, json: string): Translation {
  const { operator, value } = condition;
  if (json === '$') throw new NoEquivalent('kogut does not measure a whole body');
  if (operator === '!=' && value !== '0')
    throw new NoEquivalent('kogut has no assertion that a length differs');
  let comparison: object = { above: 0 };
  if (operator === '==') comparison = { equals: numberOf(onlyOption(value)) };
  else if (operator !== '!=') comparison = bound(condition, 1);
  return {
    expect: [{ json: `${json}.length`, ...comparison }],
    change: 'holds only for a list, and fails on text or an object',
  };
}

function jsonAssertion(condition: Condition): Translation {
  const { call, path, operator, value } = condition;
  const json = path.startsWith('.') ? path.slice(1) : `$${path}`;
  if (!parseJsonPath(json)) throw new NoEquivalent('kogut cannot follow this path');
  if (call === 'len') return lengthAssertion(condition, json);
  if (call === 'has') {
    if (isTrue(condition)) return { expect: [{ json }] };
    throw new NoEquivalent('kogut has no assertion that a field is missing');
  }
  if (operator === '!=') throw new NoEquivalent('kogut has no assertion that a field differs');
  if (operator !== '==') return { expect: [{ json, ...bound(condition, 0.000001) }] };
  const glob = argumentOf('pat', value);
  if (glob === '*') return { expect: [{ json }] };
  if (glob !== null) throw new NoEquivalent('kogut matches no patterns in a JSON field');
  const equals = typed(onlyOption(value));
  const change = typeof equals === 'number' ? 'expects a number, and fails on one in quotes' : undefined;
  return { expect: [{ json, equals }], change };
}

/** For `== true` and `!= false`. */
export function isTrue({ operator, value }: Condition): boolean {
  return ['== true', '!= false'].includes(`${operator} ${value.toLowerCase()}`);
}

function textAssertion({ operator, value }: Condition): Translation {
  const glob = argumentOf('pat', value);
  if (glob !== null && /[?[\\]/.test(glob)) throw new NoEquivalent('of a pattern, kogut understands only *');
  const phrases = (glob?.split('*') ?? [onlyOption(value)]).filter(Boolean);
  const isExact = glob !== null && /^\*+([^*]+\*+)?$/.test(glob);
  if (operator === '!=') {
    if (isExact && phrases[0]) return { expect: [{ bodyNotContains: phrases[0] }] };
    throw new NoEquivalent('kogut can only assert that the text is nowhere in the answer');
  }
  if (phrases.length === 0 && !isExact) throw new NoEquivalent('kogut has no assertion that a body is empty');
  return {
    expect: phrases.map((bodyContains) => ({ bodyContains })),
    change: isExact ? undefined : 'is looser: the answer need only contain the text, anywhere',
  };
}

const isAboutText = ({ call, path, operator }: Condition) => !call && !path && /^[=!]=$/.test(operator);

export function httpBodyAssertion(condition: Condition): Translation {
  return isAboutText(condition) ? textAssertion(condition) : jsonAssertion(condition);
}

export function dnsBodyAssertion(condition: Condition, recordType: string): Translation {
  if (!isAboutText(condition)) throw new NoEquivalent('kogut compares DNS answers only as text');
  if (argumentOf('pat', condition.value) !== null) return textAssertion(condition);
  const answer = onlyOption(condition.value);
  if (condition.operator === '!=') return { expect: [{ bodyNotContains: answer }] };
  if (['CNAME', 'PTR', 'TXT'].includes(recordType)) return { expect: [{ equals: answer }] };
  // Gatus saw only the last of several answers.
  return { expect: [{ bodyContains: answer }], change: 'holds when any of the answers has it' };
}
