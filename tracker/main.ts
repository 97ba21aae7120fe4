import { watchErrors } from './errors';
import { safely } from './safely';
import { senderFor } from './send';
import { watchViews } from './views';

type Call = [name: string, props?: unknown];

declare global {
  interface Window {
    /** Until this script runs, it may be the page's stand-in, which keeps its calls in `q`. */
    kogut?: ((...call: Call) => void) & { q?: Call[]; loaded?: boolean };
  }
}

safely(() => {
  const earlier = window.kogut;
  if (earlier?.loaded) return;
  const { src, dataset } = document.currentScript as HTMLScriptElement;
  const url = location.href;
  const send = senderFor(new URL('e', src), dataset.site);

  window.kogut = safely((name: string, props?: unknown) => {
    try {
      send('event', { name, props });
    } catch {
      // Properties that cannot be sent do not cost the event.
      send('event', { name });
    }
  });
  window.kogut.loaded = true;

  watchViews(send);
  watchErrors(send);
  earlier?.q?.forEach((call) => window.kogut!(...call));

  if ('vitals' in dataset) {
    (import(new URL('v.js', src).href) as Promise<typeof import('./vitals')>)
      .then((vitals) => vitals.measure((metrics) => send('vitals', { url, metrics })))
      .catch(() => {});
  }
})();
