import { text } from 'node:stream/consumers';
import { findChromium } from '../../scripts/chromium';
import { createFolder, startProgram } from '../support/process';
import { startServer } from '../support/servers';

const USER_AGENT =
  'Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36';

/** A browser that kogut counts, and that reaches only loopback. */
export const VISITOR_FLAGS = [
  // Headless Chromium's own is a bot's, and Playwright's stand-in misses what a page sends as it is left.
  `--user-agent=${USER_AGENT}`,
  '--no-proxy-server',
  '--host-resolver-rules=MAP *.test 127.0.0.1, MAP localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

/**
 * A web site that answers any path with `site.pages[path]`, or else `site.pages['*']`. Under `/stats` it
 * passes on kogut's scripts, and keeps what they post in `site.posts`.
 */
export async function startSite(kogutUrl) {
  const site = { pages: {}, headers: {}, asked: [], posts: [] };
  const server = await startServer(async (request, response) => {
    const { pathname } = new URL(request.url, kogutUrl);
    site.asked.push(pathname);
    if (pathname === '/stats/e') {
      const body = await text(request);
      site.posts.push({
        ...JSON.parse(body),
        bytes: Buffer.byteLength(body),
        cookie: request.headers.cookie,
      });
      return response.writeHead(202, { 'access-control-allow-origin': '*' }).end();
    }
    if (pathname.startsWith('/stats/')) {
      const script = await fetch(kogutUrl + pathname.replace('/stats', ''));
      return response
        .writeHead(script.status, { 'content-type': 'text/javascript' })
        .end(await script.text());
    }
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8', ...site.headers });
    response.end(`<!doctype html><title>Acme</title>${site.pages[pathname] ?? site.pages['*'] ?? ''}`);
  });
  return Object.assign(site, server, { at: (host, path = '/') => `http://${host}:${server.port}${path}` });
}

/** Chromium with nothing attached, since a driver turns prerendering off. The pages must drive themselves. */
export function openUndriven(url) {
  const profile = createFolder();
  const browser = startProgram([
    findChromium(),
    ...VISITOR_FLAGS,
    '--headless',
    '--no-sandbox',
    '--no-first-run',
    '--disable-background-networking',
    '--disable-dev-shm-usage',
    // Keeps it open after the page has loaded.
    '--remote-debugging-port=0',
    `--user-data-dir=${profile.path}`,
    url,
  ]);
  return { close: () => browser.stop().then(profile.remove) };
}
