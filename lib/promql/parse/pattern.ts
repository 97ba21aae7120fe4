import { RE2JS, RE2JSException } from 're2js';

/** The pattern, or why it is none. It is to match a text whole, and its dot matches a line break. */
export function compilePattern(pattern: string): RE2JS | string {
  try {
    return RE2JS.compile(pattern, RE2JS.DOTALL);
  } catch (error) {
    if (error instanceof RE2JSException) return error.message;
    throw error;
  }
}
