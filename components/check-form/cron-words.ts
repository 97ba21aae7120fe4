import cronstrue from 'cronstrue';
import { parseCron } from '@/lib/checks/heartbeats/cron';

/** `At 03:00, only on Monday` */
export function describeCron(expression: string): string {
  const { fields, needsBothDays } = parseCron(expression);
  return cronstrue.toString(fields, {
    use24HourTimeFormat: true,
    verbose: fields.endsWith(' * * *') && !fields.startsWith('*') && !fields.endsWith('* * * *'),
    logicalAndDayFields: needsBothDays,
    throwExceptionOnParseError: false,
  });
}
