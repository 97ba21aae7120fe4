import { onCLS, onFCP, onINP, onLCP, onTTFB, type Metric } from 'web-vitals';

type Metrics = Partial<Record<Metric['name'], number>>;

/** Reports each metric of this page load once, when the page is next hidden. */
export function measure(report: (metrics: Metrics) => void): void {
  const known = new Set<string>();
  let unsent: Metrics | undefined;

  function keep({ name, value, navigationType }: Metric) {
    // A return from the back-forward cache loads nothing.
    if (known.has(name) || navigationType === 'back-forward-cache') return;
    known.add(name);
    unsent = { ...unsent, [name]: value };
  }

  for (const watch of [onCLS, onFCP, onINP, onLCP, onTTFB]) watch(keep);
  // The library settles its metrics while this event is being captured, so before this listener.
  document.addEventListener('visibilitychange', () => {
    if (!document.hidden || !unsent) return;
    report(unsent);
    unsent = undefined;
  });
}
