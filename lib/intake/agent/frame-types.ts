import { checkTakers } from '@/lib/checks/hosted/takers';
import { takeSockets } from '@/lib/hosts/connections/take';
import { takeFacts } from '@/lib/hosts/frames/take-facts';
import { takeSamples } from '@/lib/hosts/frames/take-samples';
import type { FrameTaker } from '@/lib/hosts/frames/taker';
import { takeLogs } from '@/lib/logs/shipped/take';

export const FRAME_TAKERS = new Map<string, FrameTaker>([
  ['facts', takeFacts],
  ['sample', takeSamples],
  ['sockets', takeSockets],
  ['logs', takeLogs],
  ...Object.entries(checkTakers),
]);
