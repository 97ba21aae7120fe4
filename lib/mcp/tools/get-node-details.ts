import { z } from 'zod';
import { getNode } from '@/lib/overview/hosts/contracts';
import { showWindow, windowOf } from '../arguments';
import { nodeArgument } from '../ids';
import { lean } from '../size';
import { defineTool } from '../tool';
import { chartsOf, showReport, summarizeSum } from '../views/inspections';
import { showNode } from '../views/nodes';
import { explainMissing } from '../views/not-found';
import { showText } from '../views/text';

export const getNodeDetails = defineTool({
  name: 'get_node_details',
  description:
    'One node by its id from list_nodes: CPU, memory, disk, network and GPU inspections, and sparklines of the last hour. For more, query_metrics has kogut_host_* series.',
  untrusted: ['trouble', 'reports', 'checks'],
  input: z.object({ node_id: nodeArgument }),
  output: z.object({
    id: z.string(),
    status: z.string(),
    vitals: z.looseObject({}),
    reports: z.array(z.unknown()),
  }),
  async run({ node_id: { project, name } }, context) {
    const { call } = await context.project(project);
    const { inspections, ...node } = await call(getNode, { params: { name } }).catch(explainMissing('node'));
    const traffic = (title: string) =>
      chartsOf(inspections, 'network').find((chart) => chart.title === title);
    return {
      ...showNode(node),
      ...showWindow(windowOf({})),
      vitals: lean({
        cpu_percent: summarizeSum(chartsOf(inspections, 'cpu')[0]),
        memory_percent: summarizeSum(chartsOf(inspections, 'memory')[0]),
        rx_bytes_per_second: summarizeSum(traffic('Received')),
        tx_bytes_per_second: summarizeSum(traffic('Sent')),
      }),
      reports: inspections.map((report) => showReport(report, report.checks)),
      ...lean({
        checks: node.checks.map(({ lastDetail, ...check }) =>
          lean({ ...check, detail: showText(lastDetail, 300) }),
        ),
      }),
    };
  },
});
