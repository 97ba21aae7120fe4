/** None is 1, so that a script never takes a failure to report for a failure of the deploy. */
export const DEPLOY_EXITS = { wrongInput: 2, tokenRefused: 3, unreachable: 4 };
