import { parseQuery } from '../parse/parse';
import { QueryError } from '../result';

/** Why the query cannot be drawn, or null when it can. */
export function whyNotDrawable(query: string): string | null {
  try {
    const { type } = parseQuery(query);
    if (type === 'vector' || type === 'scalar') return null;
    return `must give one number for each moment, not ${type === 'string' ? 'text' : 'a range of samples'}`;
  } catch (error) {
    if (error instanceof QueryError) return error.message;
    throw error;
  }
}
