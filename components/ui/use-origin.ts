import { useSyncExternalStore } from 'react';

const neverChanges = () => () => {};

/** Where the reader reaches kogut. Empty until the page has hydrated. */
export function useOrigin(): string {
  return useSyncExternalStore(
    neverChanges,
    () => location.origin,
    () => '',
  );
}
