import { build, type BuildOptions } from 'esbuild';

const FOR_BROWSERS = {
  bundle: true,
  minify: true,
  target: 'es2020',
  logLevel: 'warning',
} satisfies BuildOptions;
const CREDIT =
  '/*! Includes web-vitals, Copyright 2020 Google LLC, under https://www.apache.org/licenses/LICENSE-2.0 */';

await build({
  ...FOR_BROWSERS,
  entryPoints: ['tracker/main.ts'],
  outfile: 'public/client/b.js',
  format: 'iife',
});
await build({
  ...FOR_BROWSERS,
  entryPoints: ['tracker/vitals.ts'],
  outfile: 'public/client/v.js',
  format: 'esm',
  banner: { js: CREDIT },
});
