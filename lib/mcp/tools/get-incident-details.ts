import { z } from 'zod';
import { getIncident } from '@/lib/incidents/contracts';
import { projectArgument } from '../arguments';
import { lean, listOf } from '../size';
import { defineTool } from '../tool';
import { applicationIdsIn } from '../views/application-ids';
import { DIAGNOSIS_TEXTS, showDiagnosis } from '../views/diagnosis';
import { showAlert, showEvent, showIncident } from '../views/incidents';
import { explainMissing } from '../views/not-found';
import { showText } from '../views/text';

const PART = { limit: 30, bytes: 20_000, narrow: '', empty: '' };

export const getIncidentDetails = defineTool({
  name: 'get_incident_details',
  description:
    'One incident by its key from list_incidents: burn rates, impact, alerts, timeline and the stored root cause analysis (rca). investigate_anomaly makes a fresh one.',
  untrusted: ['title', 'summary', 'details', ...DIAGNOSIS_TEXTS],
  input: z.object({ key: z.string().trim(), ...projectArgument }),
  output: z.object({
    key: z.string(),
    title: z.string(),
    severity: z.string(),
    rca: z.looseObject({}).optional(),
  }),
  async run({ key }, context) {
    const chosen = await context.project();
    const [incident, idOf] = await Promise.all([
      chosen.call(getIncident, { params: { id: key } }).catch(explainMissing('incident')),
      applicationIdsIn(chosen),
    ]);
    const { project, cause } = incident;
    const alerts = listOf(incident.alerts, { ...PART, show: (alert) => showAlert(alert, project, idOf) });
    const timeline = listOf(incident.timeline.toReversed(), { ...PART, show: showEvent });
    const hints = [
      !cause && 'It has no rca yet: call investigate_anomaly with this key as incident_key.',
      alerts.truncated && `These are ${alerts.returned} of its alerts; list_alerts with app_id gives others.`,
      timeline.truncated && `The timeline has its last ${timeline.returned} events.`,
    ];
    return {
      ...showIncident(incident, idOf),
      ...lean({
        details: showText(incident.detail),
        rca: cause && showDiagnosis(cause, project, idOf),
        alerts: alerts.items,
        timeline: timeline.items.reverse(),
        truncated: alerts.truncated ?? timeline.truncated,
        hint: hints.filter(Boolean).join(' '),
      }),
    };
  },
});
