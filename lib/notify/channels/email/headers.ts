import { WORD_JOINER } from '../escape';

export const mailId = (name: string) => `<${name.replace(/[^\w.-]/g, '-')}@kogut.invalid>`;

/** A mail program would decode =?…?= in a subject. */
export const literalSubject = (line: string) => line.replaceAll('=?', `=${WORD_JOINER}?`);
