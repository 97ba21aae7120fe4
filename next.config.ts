import type { NextConfig } from 'next';
import { SECURITY_HEADERS } from './lib/platform/http/security-headers';

const headers = Object.entries(SECURITY_HEADERS).map(([key, value]) => ({ key, value }));

export default {
  assetPrefix: '/assets',
  poweredByHeader: false,
  agentRules: false,
  // An API path answers alike with and without the front, and a POST is never redirected.
  skipTrailingSlashRedirect: true,
  // Or the proxy sees 127.0.0.1 as localhost, and its rewrite becomes a request to another server.
  skipProxyUrlNormalize: true,
  images: { unoptimized: true },
  // `npm run typecheck` does this once, for the worker and the command too.
  typescript: { ignoreBuildErrors: true },
  // A lock file in a folder above the clone must not move the root.
  turbopack: { root: process.cwd() },
  experimental: { preloadEntriesOnStart: false, turbopackSourceMaps: false },
  headers: () => [{ source: '/:path*', headers }],
} satisfies NextConfig;
