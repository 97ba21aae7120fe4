const NOT_PRODUCTION =
  /(^|[^a-z])(preview|stag(e|ing)|stg|dev(el(op(ment)?)?)?|test(ing)?|qa|uat|local(host)?|sandbox|review|ci|pr|mr|feat(ure)?|branch|integration|(pre|non)[-_ ]?prod(uction)?)($|[^a-z])/;

/** Null for production. A name that is not understood counts as production, since silence is the worse mistake. */
export function environmentOf(sent: string): string | null {
  const name = sent.toLowerCase();
  return NOT_PRODUCTION.test(name) ? name : null;
}
