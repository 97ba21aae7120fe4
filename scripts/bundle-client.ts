import { copyFileSync } from 'node:fs';
import { build } from 'esbuild';
import { BUNDLE_OPTIONS } from './bundle-options';

// Static files, so that whatever serves the panel serves these too.
await build({
  ...BUNDLE_OPTIONS,
  entryPoints: { kogut: 'cli/client/main.ts', 'kogut-agent': 'agent/main.ts' },
  outdir: 'public/client',
  outExtension: { '.js': '.mjs' },
  target: 'node18',
});
copyFileSync('agent/install/install-agent.sh', 'public/client/install-agent.sh');
