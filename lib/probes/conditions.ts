import { formatDuration } from '@/lib/platform/duration';

export interface Failure {
  status: 'degraded' | 'down';
  detail: string;
}

export type Condition<Seen> = (seen: Seen) => Failure | null;

/** Says why it is not met, or returns a whole failure when it sets the severity itself. */
export type Test<Seen> = (seen: Seen) => string | Failure | null;

export interface Timed {
  latencyMs: number;
}

interface Assertion {
  responseTimeBelowMs?: number | null;
  degraded?: boolean | null;
}

export interface Comparison {
  equals?: string | number | boolean | null;
  above?: number | null;
  below?: number | null;
}

function respondsWithin(limitMs: number): Test<Timed> {
  return ({ latencyMs }) =>
    latencyMs < limitMs
      ? null
      : `Expected an answer within ${formatDuration(limitMs)}, took ${Math.round(latencyMs)}ms`;
}

export function asNumber(value: unknown): number {
  if (typeof value === 'number') return value;
  return typeof value === 'string' && value.trim() !== '' ? Number(value) : NaN;
}

/** What a value was expected to do and does not, such as "be above 3". */
export function unmetComparison(
  seen: unknown,
  { equals, above, below }: Comparison,
  show: (value: unknown) => string,
): string | null {
  if (equals != null && seen !== equals) return `be ${show(equals)}`;
  if (above != null && !(asNumber(seen) > above)) return `be above ${above}`;
  if (below != null && !(asNumber(seen) < below)) return `be below ${below}`;
  return null;
}

export function toCondition<Seen>(test: Test<Seen>, { degraded }: Assertion): Condition<Seen> {
  const status = degraded ? 'degraded' : 'down';
  return (seen) => {
    const outcome = test(seen);
    return typeof outcome === 'string' ? { status, detail: outcome } : outcome;
  };
}

/** The conditions of a list of assertions: the kind's own tests of each, then its response time. */
export function conditionsFrom<Given extends Assertion, Seen = unknown>(
  expect: Given[] | null | undefined,
  testsOf: (assertion: Given) => (Test<Seen> | false)[] = () => [],
): Condition<Seen & Timed>[] {
  return (expect ?? []).flatMap((assertion) => {
    const limitMs = assertion.responseTimeBelowMs;
    const tests = [...testsOf(assertion), limitMs != null && respondsWithin(limitMs)];
    return tests.flatMap((test) => (test ? toCondition<Seen & Timed>(test, assertion) : []));
  });
}

/** The first failure of the worst kind. */
export function worstFailure<Seen>(conditions: Condition<Seen>[], seen: Seen): Failure | null {
  let warning: Failure | null = null;
  for (const condition of conditions) {
    const failure = condition(seen);
    if (failure?.status === 'down') return failure;
    warning ??= failure;
  }
  return warning;
}
