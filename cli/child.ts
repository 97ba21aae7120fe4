import { errorMessage } from '@/lib/platform/errors';
import { exitWithError, runUntilStopped } from './lifetime';
import { startPart, type Part } from './parts';

// The entry of the processes that `kogut start` forks.
const part = JSON.parse(process.argv[2] ?? '') as Part;
runUntilStopped(() => startPart(part)).catch((error: unknown) => {
  // The supervisor says it, once, and knows whether this is a first start or a restart.
  if (!process.connected) exitWithError(error);
  process.send?.({ failure: errorMessage(error) }, () => process.exit(1));
});
