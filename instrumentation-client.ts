import { setNonce } from 'get-nonce';
import { z } from 'zod';

// Zod would otherwise try `eval`, which the content security policy reports.
z.config({ jitless: true });

// Dialogs lock scrolling with a style element of their own.
setNonce(document.querySelector<HTMLScriptElement>('script[nonce]')?.nonce ?? '');
