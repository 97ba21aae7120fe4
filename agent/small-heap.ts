import { setFlagsFromString } from 'node:v8';

// Imported first: loading the rest would grow V8's young generation by 15 MB, and its compilers add more.
setFlagsFromString('--semi-space-growth-factor=1 --optimize-for-size --no-opt --no-sparkplug');
