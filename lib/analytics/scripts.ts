/** The address of each script for tracked pages, and its file under `public`. */
export const SCRIPT_FILES = new Map([
  ['/b.js', '/client/b.js'],
  ['/script.js', '/client/b.js'],
  ['/v.js', '/client/v.js'],
]);

/** Any site may load them, and a browser that has one does not wait for kogut to confirm it. */
export const SCRIPT_HEADERS = {
  'access-control-allow-origin': '*',
  'cross-origin-resource-policy': 'cross-origin',
  'cache-control': 'public, max-age=3600, stale-while-revalidate=86400, stale-if-error=604800',
};
