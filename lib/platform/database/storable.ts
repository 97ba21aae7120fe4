/** Other people's text, cut and without what PostgreSQL refuses: one such byte would fail its whole batch. */
export function storable(text: string, maxLength = Infinity): string {
  const cut = text.length > maxLength ? `${text.slice(0, maxLength - 1)}…` : text;
  return cut.replace(/[\0\p{Surrogate}]/gu, '\uFFFD');
}
