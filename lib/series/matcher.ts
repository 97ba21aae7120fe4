import { LRUCache } from 'lru-cache';
import { RE2JS } from 're2js';
import type { Labels } from './schema';

/** A condition on one label. A missing label counts as the empty text, and a pattern must match it whole. */
export interface Matcher {
  name: string;
  operator: '=' | '!=' | '=~' | '!~';
  value: string;
}

/** The values that a matcher lets through: those listed, or all others. */
export interface Choice {
  values: string[];
  negated: boolean;
}

const PLAIN_ALTERNATIVES = /^(?:[^\\.+*?()[\]{}^$]|\\[.\-/])*$/;

/** Null for a pattern that has to be run. */
export function choiceOf({ operator, value }: Matcher): Choice | null {
  const negated = operator.startsWith('!');
  if (!operator.endsWith('~')) return { values: [value], negated };
  if (value === '.*') return { values: [], negated: !negated };
  if (value === '.+') return { values: [''], negated: !negated };
  return PLAIN_ALTERNATIVES.test(value) ? { values: value.replaceAll('\\', '').split('|'), negated } : null;
}

const patterns = new LRUCache<string, (text: string) => boolean>({
  max: 500,
  memoMethod(value) {
    const choice = choiceOf({ name: '', operator: '=~', value });
    if (choice) {
      const listed = new Set(choice.values);
      return (text) => listed.has(text) !== choice.negated;
    }
    const pattern = RE2JS.compile(value, RE2JS.DOTALL);
    return (text) => pattern.matches(text);
  },
});

export function matchesValue({ operator, value }: Matcher, text: string): boolean {
  const found = operator.endsWith('~') ? patterns.memo(value)(text) : text === value;
  return found !== operator.startsWith('!');
}

export function matchesLabels(matchers: Matcher[], labels: Labels): boolean {
  return matchers.every((matcher) =>
    matchesValue(matcher, Object.hasOwn(labels, matcher.name) ? labels[matcher.name]! : ''),
  );
}
