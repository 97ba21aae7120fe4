import { copyFileSync } from 'node:fs';
import { build, type Plugin } from 'esbuild';
import { BUNDLE_OPTIONS } from './bundle-options';

/** zod's other languages would be a quarter of the agent's file, and stay in its memory. */
const englishOnly: Plugin = {
  name: 'english-only',
  setup: (bundler) =>
    bundler.onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({
      contents: "export { default as en } from './en.js';",
    })),
};

// Static files, so that whatever serves the panel serves these too.
await build({
  ...BUNDLE_OPTIONS,
  entryPoints: { kogut: 'cli/client/main.ts', 'kogut-agent': 'agent/main.ts' },
  outdir: 'public/client',
  outExtension: { '.js': '.mjs' },
  target: 'node18',
  plugins: [englishOnly],
});
copyFileSync('agent/install/install-agent.sh', 'public/client/install-agent.sh');
