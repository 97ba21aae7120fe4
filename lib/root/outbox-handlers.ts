import { incidentMessages } from '@/lib/incidents/messages/handler';
import type { OutboxHandler } from '@/lib/notify/outbox/handler';

export const outboxHandlers: OutboxHandler[] = [incidentMessages];
