'use client';

import { useViewer } from '@/components/data/viewer';
import { Card } from '@/components/ui/card';
import { Fact, Facts } from '@/components/ui/facts';

export function RightsCard() {
  const role = useViewer()?.role;
  return (
    <Card
      title="What an agent can do"
      description={`One that you connect has your projects and your role, ${role}, as they are at each call.`}
    >
      <Facts>
        <Fact name="Investigate">Any role, or an mcp token</Fact>
        <Fact name="Propose a check">Any role, or an mcp token</Fact>
        <Fact name="Resolve alerts">Editors and admins</Fact>
        <Fact name="Approve a proposal">Only an admin, in the panel</Fact>
        <Fact name="Read secrets">No agent</Fact>
      </Facts>
    </Card>
  );
}
