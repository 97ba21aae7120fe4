/** Only `faultFound` is 1, so that a script never takes a failure to ask for an answer. */
export const EXITS = { faultFound: 1, wrongInput: 2, tokenRefused: 3, unreachable: 4 };
