import { z } from 'zod';
import { listAnomalies as operation, type Anomaly } from '@/lib/diagnosis/anomalies/contracts';
import { projectArgument, showTime, showWindow, windowArguments, windowOf } from '../arguments';
import { lean, listOf, listOutput, summarize } from '../size';
import { defineTool } from '../tool';
import { applicationIdsIn, type IdOf } from '../views/application-ids';
import { showEnd } from '../views/incidents';
import { showText } from '../views/text';

const MEASURES = { failedPercent: 'failed_percent', p95: 'p95_ms' };

const show = ({ project, service, status, began, ended, issues, incident, sparkline }: Anomaly, idOf: IdOf) =>
  lean({
    application_id: idOf(project, service),
    status,
    began: showTime(began),
    ended: showEnd(ended),
    issues: issues.map(({ text }) => showText(text)),
    incident_key: incident?.id,
    ...(sparkline && { [MEASURES[sparkline.of]]: summarize(sparkline.values) }),
  });

export const listAnomalies = defineTool({
  name: 'list_anomalies',
  description:
    'Services that are down, miss an SLO, or have an error or latency spike that pages nobody; ongoing first. Next call investigate_anomaly with the incident_key or app_id.',
  untrusted: ['issues'],
  input: z.object({ ...windowArguments, ...projectArgument }),
  output: z.object(listOutput),
  async run(given, context) {
    const chosen = await context.project();
    const window = windowOf(given);
    const [{ anomalies, examined }, idOf] = await Promise.all([
      chosen.call(operation, { query: window }),
      applicationIdsIn(chosen),
    ]);
    return {
      ...showWindow(window),
      ...listOf(anomalies, {
        show: (anomaly) => show(anomaly, idOf),
        narrow: 'Narrow it with a later from. list_incidents groups services that fail together.',
        empty:
          examined > 0
            ? `No check was down, and the requests of ${examined} services look usual. Try an earlier from, or list_applications with min_status=warning for CPU, memory and logs.`
            : 'No check was down, and no service sent traces in this window, so spikes cannot be seen. Try an earlier from, or list_applications.',
      }),
    };
  },
});
