import type { BuildOptions } from 'esbuild';

// Libraries are bundled too: a process then reads a few files instead of a thousand, and only what it uses.
export const BUNDLE_OPTIONS = {
  bundle: true,
  format: 'esm',
  platform: 'node',
  // Names stay, for stack traces and profiles.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  // The bundled CommonJS libraries require Node's own modules.
  banner: {
    js: "import{createRequire as makeRequire}from'node:module';const require=makeRequire(import.meta.url);",
  },
  logLevel: 'warning',
} satisfies BuildOptions;
