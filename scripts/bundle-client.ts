import { build } from 'esbuild';
import { BUNDLE_OPTIONS } from './bundle-options';

// A static file, so that whatever serves the panel serves this too.
await build({
  ...BUNDLE_OPTIONS,
  entryPoints: ['cli/client/main.ts'],
  outfile: 'public/client/kogut.mjs',
  target: 'node18',
});
