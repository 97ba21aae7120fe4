import { z } from 'zod';
import { listNodes as operation } from '@/lib/overview/hosts/contracts';
import { projectArgument } from '../arguments';
import { listOf, listOutput } from '../size';
import { defineTool } from '../tool';
import { showNode } from '../views/nodes';

export const listNodes = defineTool({
  name: 'list_nodes',
  description:
    'Hosts and managed databases, down first, with their current CPU, memory and network. Next call get_node_details with an id.',
  untrusted: ['trouble'],
  input: z.object({ search: z.string().optional(), ...projectArgument }),
  output: z.object(listOutput),
  async run({ search }, context) {
    const { call } = await context.project();
    const { nodes } = await call(operation, { query: { search } });
    return listOf(nodes, {
      show: showNode,
      narrow: 'Narrow it with search, which is part of a name or an address.',
      empty: search
        ? 'No node has that in its name or addresses. Try a shorter search, or none.'
        : "This project has no hosts: they come with kogut's agent. list_applications shows its services.",
    });
  },
});
