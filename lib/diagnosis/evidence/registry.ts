import type { Examine } from '../clue';
import { examineErrors } from './errors';
import { examineNetwork } from './network';
import { examineOwnTime } from './own-time';
import { examineSlowQueries } from './slow-queries';
import { examineStrain } from './strain';
import { examineTraffic } from './traffic';
import { examineUnanswered } from './unanswered';
import { examineAlerts } from './alerts';
import { examineChanges } from './changes';
import { examineCpu } from './cpu';
import { examineDisks } from './disks';
import { examineFailedChecks } from './failed-checks';
import { examineGc } from './gc';
import { examineHostLoad } from './host-load';
import { examineHostOutages } from './host-outages';
import { examineMemory } from './memory';
import { examinePostgres } from './postgres';
import { examineRestarts } from './restarts';
import { examineSlowChecks } from './slow-checks';
import { examineWorkloads } from './workloads';
import { examineLogPatterns } from './log-patterns';
import { examineSteps } from './steps';

/** Every kind of evidence, one a line. */
export const EXAMINERS: Examine[] = [
  examineErrors,
  examineNetwork,
  examineOwnTime,
  examineSlowQueries,
  examineStrain,
  examineTraffic,
  examineUnanswered,

  examineAlerts,
  examineChanges,
  examineCpu,
  examineDisks,
  examineFailedChecks,
  examineGc,
  examineHostLoad,
  examineHostOutages,
  examineMemory,
  examinePostgres,
  examineRestarts,
  examineSlowChecks,
  examineWorkloads,

  examineSteps,
  examineLogPatterns,
];
