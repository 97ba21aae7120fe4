export function ruleAlertKey(ruleId: string, part: string): string {
  return `rule:${ruleId}:${part}`;
}

export function ruleOfKey(key: string): string | null {
  return /^rule:([^:]+):/.exec(key)?.[1] ?? null;
}
