import { foldCase } from '../store/keys';

export interface Terms {
  present: string[];
  absent: string[];
}

/** A quote opens a phrase only at the start of a word, so pasted JSON and `key="value"` are words. */
const TERM = /(-(?=[^\s-]))?(?:["“„]([^"“”]*)(?:["“”](?!\S)|$)|(\S+))/g;

/** The texts that a line's body must hold, and those that it must not. */
export function parseTerms(search: string): Terms {
  const terms: Terms = { present: [], absent: [] };
  for (const [, minus, phrase, word] of search.matchAll(TERM)) {
    const text = phrase ?? word;
    if (text) terms[minus ? 'absent' : 'present'].push(foldCase(text));
  }
  return terms;
}
