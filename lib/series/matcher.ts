/** A condition on one label. A missing label counts as the empty text, and a pattern must match it whole. */
export interface Matcher {
  name: string;
  operator: '=' | '!=' | '=~' | '!~';
  value: string;
}
