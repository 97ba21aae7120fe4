import { stringify } from 'smol-toml';
import { DATABASE_SERVICE, HOST, LOOPBACK, SITE, urlOf, type Plan, type ServiceName } from './plan';

export const BACKUP_EVERY_SECONDS = 20;

// Strict, so that half a minute of failures burns an hour's budget fast enough to open an incident.
const SLO = { availability: 99.95, latency: '1s', latency_objective: 99.95 };
const MEMORY = 'max by (job) (process_memory_usage_bytes)';

/** The demo's kogut.toml. */
export function configOf(plan: Plan): string {
  const web = (name: ServiceName, publicName: string, needs: string[]) => ({
    name,
    public: true,
    public_name: publicName,
    hosts: [HOST],
    depends_on: needs,
    slo: SLO,
    check: [{ name, kind: 'http', target: `${urlOf(plan, name)}/health`, every: '10s' }],
  });
  const backup = { every: `${BACKUP_EVERY_SECONDS}s`, grace: '15s', ping_token: plan.pingToken };
  return stringify({
    // Simulated visitors name their address as a proxy would.
    server: { trusted_proxies: [LOOPBACK] },
    status_page: { title: 'Demo shop' },
    host: [{ name: HOST }],
    site: [{ domain: SITE, service: 'storefront' }],
    service: [
      {
        ...web('storefront', 'Website', ['checkout', 'catalog']),
        chart: [{ title: 'Memory by service', query: MEMORY, unit: 'bytes' }],
      },
      web('checkout', 'Checkout', ['catalog', 'payments', DATABASE_SERVICE]),
      web('catalog', 'Catalog', [DATABASE_SERVICE]),
      web('payments', 'Payments', []),
      {
        name: DATABASE_SERVICE,
        check: [{ name: DATABASE_SERVICE, kind: 'postgres', target: plan.shopDatabaseUrl, every: '10s' }],
      },
      { name: 'backup', hosts: [HOST], check: [{ name: 'order backup', kind: 'heartbeat', ...backup }] },
    ],
    rule: [{ name: 'memory is above 250 MB', promql: `${MEMORY} > 250e6`, for: '5s' }],
  });
}
