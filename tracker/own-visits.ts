import { safely } from './safely';

/** Whether this browser asked to be left out, now or earlier. One without storage is counted. */
export function isIgnored(): boolean {
  let ignored = location.hash === '#kogut-ignore';
  safely(() => {
    if (ignored) localStorage.setItem('kogut-ignore', '1');
    if (location.hash === '#kogut-count') localStorage.removeItem('kogut-ignore');
    ignored = !!localStorage.getItem('kogut-ignore');
  })();
  return ignored;
}
