import { loadHosted } from '@/lib/hosts/alerts/hosted';
import { reconcile as reconcileWith } from '@/lib/incidents/reconcile/pass';

/** One pass, wired as in the worker. */
export const reconcile = (options = {}) => reconcileWith(loadHosted, options);
