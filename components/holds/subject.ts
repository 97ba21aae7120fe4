/** What a screen is about. With neither, it is everything. */
export interface Subject {
  service?: string;
  host?: string;
}

/** As a query, which must be the same where it is prefetched and where it is read. */
export function queryOf({ service, host }: Subject): Subject | undefined {
  if (service) return { service };
  return host ? { host } : undefined;
}

export function scopeOf({ service, host }: Subject) {
  if (service) return { scope: 'service', name: service } as const;
  return host ? ({ scope: 'host', name: host } as const) : ({ scope: 'all' } as const);
}
