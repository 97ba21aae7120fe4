import type { ReactNode } from 'react';
import { describeBurn } from '@/lib/health/slo/wording';
import type { BurnRates } from '@/lib/incidents/contracts';

/** Each window, and the rate above which it helps to set an alert. A phone has room for the fast pair. */
const WINDOWS = [
  ['5m', '5 min', 14.4, ''],
  ['15m', '15 min', 6, 'max-sm:hidden'],
  ['1h', '1 h', 14.4, ''],
  ['6h', '6 h', 6, 'max-sm:hidden'],
] as const;

const CELL = 'py-2 pl-3 text-right sm:pl-4 sm:whitespace-nowrap tabular-nums';

interface BurnTableProps {
  budgetTitle: string;
  rows: { kind: string; heading: ReactNode; burnRates: BurnRates; budget: ReactNode }[];
}

export function BurnTable({ budgetTitle, rows }: BurnTableProps) {
  return (
    <div className="-mb-2 overflow-x-auto">
      <table className="w-full">
        <thead className="text-[13px] text-muted">
          <tr>
            <th className="py-2 text-left font-medium">Burn rate over</th>
            {WINDOWS.map(([, title, , shown]) => (
              <th key={title} className={`${CELL} ${shown} font-medium whitespace-nowrap`}>
                {title}
              </th>
            ))}
            <th className={`${CELL} font-medium`}>{budgetTitle}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ kind, heading, burnRates, budget }) => (
            <tr key={kind} className="border-t">
              <th scope="row" className="py-2 sm:min-w-48 text-left font-normal">
                {heading}
              </th>
              {WINDOWS.map(([name, , alarming, shown]) => (
                <td
                  key={name}
                  className={`${CELL} ${shown} ${(burnRates[name] ?? 0) > alarming ? 'font-semibold' : 'text-muted'}`}
                >
                  {describeBurn(burnRates[name])}
                </td>
              ))}
              <td className={CELL}>{budget}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
