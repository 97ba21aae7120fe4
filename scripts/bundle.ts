import { rmSync } from 'node:fs';
import { build } from 'esbuild';
import { BUNDLE_OPTIONS } from './bundle-options';

rmSync('dist', { recursive: true, force: true });

await build({
  ...BUNDLE_OPTIONS,
  entryPoints: { kogut: 'cli/main.ts', child: 'cli/child.ts', 'demo-history': 'demo/history/main.ts' },
  outdir: 'dist',
  splitting: true,
  target: 'node20',
  external: ['next', '@node-rs/argon2', 'snappy', 'node-sqlite3-wasm'],
});

// By itself, so that the OpenTelemetry SDK shares no file with kogut.
await build({
  ...BUNDLE_OPTIONS,
  entryPoints: { 'demo-service': 'demo/shop/main.ts' },
  outdir: 'dist',
  target: 'node20',
});
