const UNFIT = /[\p{Cc}\p{Surrogate}]+/gu;

/** A visitor's text as one bounded line that PostgreSQL can store. */
export function storedText(text: string, maxLength: number): string {
  return text.trim().slice(0, maxLength).replace(UNFIT, ' ').trim();
}
