import type { z } from 'zod';
import type { Draft } from '@/lib/checks/drafts/contracts';
import { checkSchemas } from '@/lib/checks/input';
import { DAY, HOUR, MINUTE, SECOND } from '@/lib/platform/duration';

const UNITS = { d: DAY, h: HOUR, min: MINUTE, s: SECOND };

function exactly(ms: number): string {
  const [unit, size] = Object.entries(UNITS).find(([, each]) => ms % each === 0) ?? ['ms', 1];
  return `${ms / size} ${unit}`;
}

function describeAssertion(assertion: object): string {
  return Object.entries(assertion)
    .filter(([field, value]) => value !== null && (field !== 'degraded' || value))
    .map(([field, value]) => `${field}: ${JSON.stringify(value)}`)
    .join(', ');
}

function describe(field: string, value: unknown): string {
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  if (typeof value === 'number' && field.endsWith('Ms')) return exactly(value);
  if (Array.isArray(value)) return value.map(describeAssertion).join('\n');
  if (typeof value !== 'object' || value === null) return String(value);
  return Object.entries(value)
    .map((pair) => pair.join(': '))
    .join('\n');
}

/** Every field that is set, under the title that the form gives it. Method and origin are never left implied. */
export function factsOf({ name: _name, kind, service, target, ...rest }: Draft['check']): [string, string][] {
  const shape: Record<string, z.ZodType | undefined> =
    checkSchemas.find((schema) => schema.shape.kind.value === kind)?.shape ?? {};
  const method = rest.method ?? (kind === 'http' ? (rest.body ? 'POST' : 'GET') : null);
  const from = rest.from ?? (kind === 'heartbeat' ? null : 'kogut itself');
  const titleOf = (field: string) =>
    shape[field]?.meta()?.title ?? { kind: 'Kind', from: 'Run from' }[field] ?? field;
  return Object.entries({ kind, service, target, ...rest, method, from })
    .filter(([, value]) => value !== null)
    .map(([field, value]) => [titleOf(field), describe(field, value)]);
}
