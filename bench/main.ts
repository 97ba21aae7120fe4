const BENCHMARKS: Record<string, () => Promise<{ default: () => Promise<void> }>> = {
  checks: () => import('./checks'),
  config: () => import('./config'),
  agent: () => import('./agent'),
  pings: () => import('./pings'),
  status: () => import('./status'),
  history: () => import('./history'),
  'errors-and-vitals': () => import('./errors-and-vitals'),
  'otlp-metrics': () => import('./otlp-metrics'),
  hosts: () => import('./hosts'),
  report: () => import('./report'),
  analytics: () => import('./analytics'),
  'long-ranges': () => import('./long-ranges'),
  telemetry: () => import('./telemetry'),
  metrics: () => import('./metrics'),
  anomalies: () => import('./anomalies'),
  causes: () => import('./causes'),
  everything: () => import('./everything'),
  idle: () => import('./idle'),
  faults: () => import('./faults'),
  mcp: () => import('./mcp'),
};

const load = BENCHMARKS[process.argv[2] ?? ''];
if (load) await (await load()).default();
else {
  console.error(`usage: npm run bench -- ${Object.keys(BENCHMARKS).join('|')} [PART...]`);
  process.exitCode = 2;
}

export {};
