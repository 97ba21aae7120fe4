import { fileURLToPath } from 'node:url';

/** Holds `.next` and `drizzle`. This file and its bundle in `dist` are both one folder below it. */
export const PACKAGE_ROOT = fileURLToPath(new URL('..', import.meta.url));
