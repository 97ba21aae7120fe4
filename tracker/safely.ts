/** Whatever goes wrong in `action` stays out of the page. */
export const safely =
  <Args extends unknown[]>(action: (...args: Args) => void) =>
  (...args: Args): void => {
    try {
      action(...args);
    } catch {
      // There is nobody to tell.
    }
  };
