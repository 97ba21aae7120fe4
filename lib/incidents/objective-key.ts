import { objectiveKind, type ObjectiveKind } from './contracts';

export function objectiveAlertKey(serviceId: string, kind: ObjectiveKind): string {
  return `slo:${serviceId}:${kind}`;
}

export function objectiveOfKey(key: string): ObjectiveKind | null {
  return objectiveKind.safeParse(/^slo:[^:]+:(.+)/.exec(key)?.[1]).data ?? null;
}
