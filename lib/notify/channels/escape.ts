import { LINK_LABEL } from './fit';

/** Invisible, and enough to keep two characters from being read as one piece of syntax. */
export const WORD_JOINER = '\u2060';

export function escapeEntities(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

/** For services that find `@name` in any text, and have no switch against it. */
export function defuseMentions(text: string): string {
  return text.replace(/(?<!\w)@(?=\w)/g, `@${WORD_JOINER}`);
}

export function htmlLink(link: string): string {
  return link && `<a href="${escapeEntities(link).replaceAll('"', '%22')}">${LINK_LABEL}</a>`;
}
