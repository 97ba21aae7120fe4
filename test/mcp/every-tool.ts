import type { Agent } from './official-client';

export type ToolCall = [name: string, input: Record<string, unknown>];

interface Subjects {
  /** One with requests, logs and an incident. */
  service: string;
  metric: string;
  /** Left out, that of the most frequent error. */
  traceId?: string;
  /** For the proposed check. */
  target: string;
}

/** A call of each tool, with ids that the listing tools gave. Those that change something come last. */
export async function callsOfEveryTool(
  agent: Agent,
  { service, metric, traceId, target }: Subjects,
): Promise<ToolCall[]> {
  async function first(name: string, input: ToolCall[1], field = 'id'): Promise<string> {
    const text = await agent.read(name, input);
    const value = (JSON.parse(text) as { items: Record<string, string>[] }).items[0]?.[field];
    if (!value) throw new Error(`${name} gave no ${field}: ${text.slice(0, 300)}`);
    return value;
  }
  const app = { app_id: await first('list_applications', { search: service }) };
  return [
    ['list_projects', {}],
    ['select_project', { project_id: app.app_id.split(':')[0] }],
    ['list_applications', {}],
    ['get_application_status', app],
    ['list_alerts', {}],
    ['list_incidents', {}],
    ['get_incident_details', { key: await first('list_incidents', app, 'key') }],
    ['list_anomalies', {}],
    ['investigate_anomaly', app],
    ['list_nodes', {}],
    ['get_node_details', { node_id: await first('list_nodes', {}) }],
    ['traces_summary', {}],
    ['traces_errors', {}],
    ['traces_outliers', {}],
    ['get_trace', { trace_id: traceId ?? (await first('traces_errors', {}, 'sample_trace_id')) }],
    ['list_metric_names', {}],
    ['query_metrics', { query: metric }],
    ['query_logs', {}],
    ['list_checks', {}],
    ['list_changes', {}],
    ['get_analytics', {}],
    ['propose_check', { kind: 'http', service, name: 'Proposed', target }],
    ['resolve_alerts', { ids: [await first('list_alerts', { state: 'firing' })] }],
  ];
}
