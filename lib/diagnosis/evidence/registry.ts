import type { Examine } from '../clue';

/** Every kind of evidence, one a line. */
export const EXAMINERS: Examine[] = [];
