// The folders of lib/, from the ground up. `root` is the composition root, which knows them all.
const FLOORS = [
  ['platform', 'probes'],
  ['access', 'services', 'holds', 'incidents', 'notify', 'series'],
  ['checks', 'hosts', 'analytics', 'changes', 'traces', 'logs', 'promql'],
  ['health', 'diagnosis'],
  ['overview', 'projects', 'audit', 'status-page', 'mcp', 'config', 'watchdog', 'importers', 'intake'],
  ['root'],
];

const { readdirSync, readFileSync } = process.getBuiltinModule('node:fs');

const inLib = (folders) => `^lib/(${folders.join('|')})/`;
const DATABASE = '^lib/platform/database/|^node_modules/(postgres|drizzle-orm)/';
const RUNS_POSTGRES_CHECKS = '^lib/probes/(create-probe|postgres/(probe|first-value|session|gather))\\.ts$';

const clientComponents = ['app', 'components']
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((path) => `${folder}/${path}`))
  .filter((path) => /\.tsx?$/.test(path) && /^['"]use client['"]/m.test(readFileSync(path, 'utf8')))
  .map((path) => `^${path.replace(/[.()[\]]/g, '\\$&')}$`);
const IN_BROWSER = ['^lib/.*/(contracts|input|fields)\\.ts$', ...clientComponents];

const rules = [
  ...FLOORS.slice(0, -1).map((folders, floor) => ({
    name: `floor-${floor}-imports-no-higher-floor`,
    from: { path: inLib(folders) },
    to: { path: inLib(FLOORS.slice(floor + 1).flat()) },
  })),
  { name: 'every-folder-has-a-floor', from: {}, to: { path: '^lib/', pathNot: inLib(FLOORS.flat()) } },
  {
    name: 'lib-knows-no-entry',
    from: { path: '^lib/' },
    to: { path: '^(agent|app|cli|components|demo|tracker|worker)/' },
  },
  {
    name: 'tracker-stands-alone',
    from: { path: '^tracker/' },
    to: { pathNot: '^(tracker|node_modules/web-vitals)/' },
  },
  { name: 'no-cycles', from: {}, to: { circular: true } },
  { name: 'no-unresolved-imports', from: {}, to: { couldNotResolve: true } },
  {
    name: 'probes-reach-no-database',
    from: { path: '^(lib/probes|cli/client)/', pathNot: RUNS_POSTGRES_CHECKS },
    to: { path: DATABASE, reachable: true },
  },
  {
    name: 'postgres-checks-reach-only-the-driver',
    from: { path: [RUNS_POSTGRES_CHECKS, '^agent/'] },
    to: { path: '^lib/platform/database/|^node_modules/drizzle-orm/', reachable: true },
  },
  {
    name: 'browser-reaches-no-database',
    from: { path: IN_BROWSER },
    to: { path: DATABASE, reachable: true },
  },
  {
    name: 'api-runs-without-next',
    from: { path: '^(lib/root/api|worker/main)\\.ts$' },
    to: { path: '^node_modules/(next|next-auth|react)/', reachable: true },
  },
];

module.exports = {
  forbidden: rules.map((rule) => ({ severity: 'error', ...rule })),
  options: {
    doNotFollow: { path: 'node_modules' },
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'require', 'node', 'default'],
    },
  },
};
