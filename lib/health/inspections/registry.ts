import { cpu as hostCpu } from './host/cpu';
import { disk as hostDisk } from './host/disk';
import { gpu } from './host/gpu';
import { memory as hostMemory } from './host/memory';
import { network as hostNetwork } from './host/network';
import { checks } from './service/checks';
import { cpu } from './service/cpu';
import { disk } from './service/disk';
import { eventLoop } from './service/event-loop';
import { logs } from './service/logs';
import { memory } from './service/memory';
import { network } from './service/network';
import { postgres } from './service/postgres';
import { restarts } from './service/restarts';
import { slo } from './service/slo';

export const SERVICE_INSPECTIONS = [
  slo,
  checks,
  cpu,
  memory,
  restarts,
  disk,
  network,
  logs,
  eventLoop,
  postgres,
];
export const HOST_INSPECTIONS = [hostCpu, hostMemory, hostDisk, hostNetwork, gpu];
