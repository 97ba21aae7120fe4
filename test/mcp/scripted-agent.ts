/** JSON runs to about four characters a token, so this counts too many. */
const CHARACTERS_A_TOKEN = 3;

/**
 * Answers "what is wrong?" by the triage path, knowing nothing of the system: it investigates the first open
 * incident or else the first anomaly. `tokens` counts its arguments and the results.
 */
export async function findCulprit(agent) {
  const transcript = [];
  async function call(name, input) {
    const text = await agent.read(name, input);
    transcript.push(name + JSON.stringify(input) + text);
    return JSON.parse(text);
  }

  async function findSubject() {
    const [incident] = (await call('list_incidents', { state: 'open' })).items;
    if (incident) return { incident_key: incident.key };
    const [anomaly] = (await call('list_anomalies', {})).items;
    return anomaly && { app_id: anomaly.application_id };
  }

  const subject = await findSubject();
  const [cause] = subject ? (await call('investigate_anomaly', subject)).causes : [];
  return {
    culprit: cause?.application_id?.split(':').at(-1),
    kind: cause?.kind,
    calls: transcript.length,
    tokens: Math.ceil(transcript.join('').length / CHARACTERS_A_TOKEN),
  };
}
