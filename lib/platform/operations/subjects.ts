const OTHER = 'kogut itself';

/** In reading order. Each pattern is tried on a path without its `/api/v1` or `/api`. */
const PATTERNS: Record<string, RegExp> = {
  Checks: /^\/(checks|drafts)/,
  Pings: /^\/(ping|push|endpoints)\//,
  Services: /^\/(services|map|inspections|report|overview|summary|search)/,
  Incidents: /^\/(incidents|alerts)/,
  'Channels and quiet times': /^\/(channels|holds|silences|maintenance|settings\/reminders)/,
  Hosts: /^\/(hosts|nodes|discovered)/,
  Deploys: /^\/(deploys|changes|hooks)/,
  Analytics: /^\/(analytics|sites|e$)/,
  Traces: /^(\/v1)?\/traces/,
  Logs: /^(\/v1)?\/logs/,
  'Metrics and rules': /^\/(v1\/metrics|metrics|rules|pins)/,
  Prometheus: /^\/prometheus/,
  'Status page': /^\/(status-|subscribers)/,
  'AI agents': /^\/(mcp|application-ids|oauth|\.well-known\/oauth-)/,
  'People and tokens': /^\/(auth|account|users|tokens|service-accounts|sessions|audit)/,
  'Projects and configuration': /^\/(projects|config|import)/,
};

export const SUBJECTS = [...Object.keys(PATTERNS), OTHER];

/** The tag of a route in the OpenAPI document. */
export function subjectOf(path: string): string {
  if (path === '/metrics') return OTHER;
  const rest = path.replace(/^\/api(\/v1)?/, '');
  return Object.entries(PATTERNS).find(([, pattern]) => pattern.test(rest))?.[0] ?? OTHER;
}
