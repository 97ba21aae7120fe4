import { parseDuration } from '@/lib/platform/duration';
import { NoEquivalent } from '../draft';
import { dnsBodyAssertion, httpBodyAssertion, isTrue, type Translation } from './body-assertions';
import { parseCondition, type Condition } from './condition';
import { ALL_STATUSES, numberOf, statusesMeeting, statusPattern } from './statuses';
import type { Value } from './value';
import { readable } from './variables';

interface Probe {
  kind: string;
  recordType?: string;
}

interface Assertions {
  expect: Record<string, unknown>[];
  changes: string[];
  watchesDomain: boolean;
}

function responseTime({ operator, value }: Condition): Translation {
  if (!operator.startsWith('<'))
    throw new NoEquivalent('kogut has only an upper limit for the response time');
  const limitMs = Math.trunc(parseDuration(value) ?? numberOf(value));
  return { expect: [{ responseTimeBelowMs: limitMs + (operator === '<=' ? 1 : 0) }] };
}

function expiry({ operator }: Condition, change: string): Translation {
  if (!operator.startsWith('>')) throw new NoEquivalent('kogut only watches that enough time is left');
  return { expect: [], change };
}

const isNoError = ({ operator, value }: Condition) => operator === '==' && value.toUpperCase() === 'NOERROR';

/** Without such a condition, the check would be up exactly when it should be down. */
function wantsFailure(condition: Condition): boolean {
  const { placeholder, operator, value } = condition;
  if (placeholder === 'CONNECTED') return !isTrue(condition);
  return (
    placeholder === 'DNS_RCODE' && /^[=!]=$/.test(operator) && (operator === '==') !== /NOERROR/i.test(value)
  );
}

function translate(condition: Condition, { kind, recordType = 'A' }: Probe): Translation {
  const { placeholder } = condition;
  if (placeholder === 'BODY' && kind === 'http') return httpBodyAssertion(condition);
  if (placeholder === 'BODY' && kind === 'dns') return dnsBodyAssertion(condition, recordType);
  if (placeholder === 'RESPONSE_TIME') return responseTime(condition);
  if (placeholder === 'CONNECTED') return { expect: [] };
  if (placeholder === 'DNS_RCODE' && kind === 'dns')
    return { expect: [], change: isNoError(condition) ? undefined : 'is stricter: only NOERROR is up' };
  if (placeholder === 'CERTIFICATE_EXPIRATION' && (kind === 'http' || kind === 'tls'))
    return expiry(condition, 'becomes a warning 14 days before the certificate expires');
  if (placeholder === 'DOMAIN_EXPIRATION' && kind !== 'dns')
    return expiry(condition, 'becomes a domain check, which warns 30 days ahead');
  throw new NoEquivalent(`kogut's ${kind} check has no assertion on [${placeholder}]`);
}

/** Each condition becomes assertions that mean the same, or a line that says how it differs. */
export function assertionsOf(conditions: Value[], probe: Probe): Assertions {
  const result: Assertions = { expect: [], changes: [], watchesDomain: false };
  let statuses = ALL_STATUSES;
  let isWhole = true;
  for (const written of conditions) {
    const text = written.raw().trim();
    const what = `${JSON.stringify(readable(text))} (${written.at})`;
    const condition = parseCondition(text);
    if (condition && wantsFailure(condition))
      throw new NoEquivalent(`${what} expects a failure, and kogut has no inverted checks`);
    try {
      written.text();
      if (!condition)
        throw new NoEquivalent('it is not a placeholder, an operator between spaces and a value');
      if (condition.placeholder === 'STATUS' && probe.kind === 'http') {
        const meeting = statusesMeeting(condition, statuses);
        if (meeting.length === 0) throw new NoEquivalent('no status could pass');
        statuses = meeting;
        continue;
      }
      const { expect, change } = translate(condition, probe);
      result.expect.push(...expect);
      if (change) result.changes.push(`${what} ${change}`);
      result.watchesDomain ||= condition.placeholder === 'DOMAIN_EXPIRATION';
    } catch (error) {
      if (!(error instanceof NoEquivalent)) throw error;
      result.changes.push(`${what} is left out: ${error.message}`);
      isWhole = false;
    }
  }
  if (probe.kind !== 'http') return result;
  // Gatus takes any status unless told otherwise. A check that lost a condition falls back on kogut's 2xx.
  if (statuses !== ALL_STATUSES || isWhole) result.expect.unshift({ status: statusPattern(statuses) });
  else result.changes.push('it expects a 2xx status instead');
  return result;
}
