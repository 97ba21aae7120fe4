import { Problem } from '@/lib/platform/http/problem';

const SOURCES = { application: 'list_applications', node: 'list_nodes', incident: 'list_incidents' };
type Subject = keyof typeof SOURCES;

export const missing = (what: Subject) =>
  new Problem(404, `this project has no such ${what}; ${SOURCES[what]} gives those that it has`);

/** Turns an operation's 404 into one that says where ids come from. */
export const explainMissing =
  (what: Subject) =>
  (error: unknown): never => {
    throw error instanceof Problem && error.status === 404 ? missing(what) : error;
  };
