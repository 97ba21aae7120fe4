import { isIgnored } from './own-visits';
import { safely } from './safely';
import type { Send } from './send';

// A bare `#/` or `#!/` is the page itself: hash routers add it as they start.
const HASH_ROUTE = /^#(\/|!\/?)[^/?][^?]*/;

export function watchViews(send: Send): void {
  let referrer = document.referrer || undefined;
  let counted: string | undefined;

  const view = safely(() => {
    const page = location.pathname + (HASH_ROUTE.exec(location.hash)?.[0] ?? '');
    // Asked on every navigation, since the switch is a link that may change only the hash.
    if (isIgnored() || page === counted) return;
    counted = page;
    send('pageview', { referrer });
    referrer = undefined;
  });

  view();
  for (const method of ['pushState', 'replaceState'] as const) {
    const original = history[method].bind(history);
    history[method] = (...args) => {
      original(...args);
      view();
    };
  }
  // Also fires when only the hash changes.
  addEventListener('popstate', view);
  // For routers on the Navigation API, and those that took hold of `pushState` before this script ran.
  (window as { navigation?: EventTarget }).navigation?.addEventListener('currententrychange', view);
  addEventListener('pageshow', (event) => {
    if (event.persisted) counted = undefined;
    view();
  });
}
