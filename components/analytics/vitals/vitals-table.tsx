import clsx from 'clsx';
import { formatCount } from '@/components/ui/format-number';
import { Table, Td, Th } from '@/components/ui/table';
import { VITALS, type Vital, type Vitals } from '@/lib/analytics/vitals/contracts';
import { MEANINGS, Reading } from './reading';

interface VitalsTableProps {
  heading: string;
  rows: { name: string; vitals: Vitals }[];
  /** The only one that a phone has room for. */
  charted: Vital;
}

export function VitalsTable({ heading, rows, charted }: VitalsTableProps) {
  const column = (vital: Vital) => clsx('w-24', vital !== charted && 'max-lg:hidden');
  const head = (
    <>
      <Th>{heading}</Th>
      <Th numeric className="w-20">
        Samples
      </Th>
      {VITALS.map((vital) => (
        <Th key={vital} numeric title={MEANINGS[vital]} className={column(vital)}>
          {vital}
        </Th>
      ))}
    </>
  );
  return (
    <Table label={heading} fixed head={head}>
      {rows.map(({ name, vitals }) => (
        <tr key={name}>
          <Td className="truncate" title={name}>
            <bdi>{name}</bdi>
          </Td>
          <Td numeric className="text-muted">
            {formatCount(Math.max(...VITALS.map((vital) => vitals[vital]?.samples ?? 0)))}
          </Td>
          {VITALS.map((vital) => (
            <Td key={vital} numeric className={column(vital)}>
              <Reading vital={vital} measured={vitals[vital]} />
            </Td>
          ))}
        </tr>
      ))}
    </Table>
  );
}
