import type { LogFilter } from '@/lib/logs/contracts';
import type { RangeQuery } from '@/lib/platform/range';

export const servicePath = (name: string) => `/services/${encodeURIComponent(name)}`;
export const diagnosisPath = (service: string, range: RangeQuery) =>
  withQuery(`${servicePath(service)}/diagnosis`, range);
export const reportPath = (service: string) => `/report/${encodeURIComponent(service)}`;
/** A list of one service or one host, or with neither of everything. */
export function listPath(path: string, { service, host }: { service?: string; host?: string }): string {
  if (service) return `${path}?${new URLSearchParams({ service })}`;
  return host ? `${path}?${new URLSearchParams({ host })}` : path;
}

export const hostPath = (name: string) => `/hosts/${encodeURIComponent(name)}`;
export const workloadPath = (host: string, kind: 'container' | 'unit', name: string) =>
  `${hostPath(host)}/${kind}s/${encodeURIComponent(name)}`;
export const checkPath = (id: string) => `/checks/${id}`;
export const rulePath = (id: string) => `/explore/rules/${id}`;
export const incidentPath = (id: string) => `/incidents/${id}`;
export const sitePath = (site: string) => withQuery('/analytics', { site });
export const tracePath = (id: string, span?: string) =>
  span ? withQuery(`/explore/traces/${id}`, { span }) : `/explore/traces/${id}`;
export const tracesPath = (filters: RangeQuery & { service?: string; endpoint?: string } = {}) =>
  withQuery('/explore/traces', filters);
export const mapPath = (view: RangeQuery & { focus?: string; environment?: string }) =>
  withQuery('/map', view);
export const explorePath = (query: string, range?: RangeQuery) =>
  withQuery('/explore/metrics', { query, ...range });

/** Values that are missing or empty are left out. */
export function withQuery(path: string, query: Record<string, string | number | undefined>): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== '');
  return `${path}?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}

export const withParam = (href: string, name: string, value: string) =>
  `${href}${href.includes('?') ? '&' : '?'}${new URLSearchParams({ [name]: value })}`;

/** Next.js hands a page its segments still percent-encoded. */
export const nameInPath = decodeURIComponent;

export const logsPath = (filters: LogFilter & RangeQuery & { view?: 'patterns' | 'live' }) =>
  withQuery('/explore/logs', filters);
