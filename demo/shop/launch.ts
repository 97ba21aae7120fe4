import type { Plan, ServiceName } from '../plan';

export type Defect = 'bug' | 'hog' | 'leak';

/** What a service's process is started with. */
export interface Launch {
  plan: Plan;
  service: ServiceName;
  version: string;
  token: string;
  defects: Defect[];
}
