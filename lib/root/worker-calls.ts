import { answerTrial } from '@/lib/checks/engine/answer-trial';
import { answerChannelTest } from '@/lib/notify/send-test';
import type { CallHandler } from '@/lib/platform/workers/calls';

export const callHandlers: CallHandler[] = [answerTrial, answerChannelTest];
