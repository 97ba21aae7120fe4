import { beforeAll, expect, test } from 'vitest';
import { useKogut } from '../../support/kogut';

const FORMULA = '=SUM(1,2) "ż"';

const kogut = useKogut();
const get = (route) => kogut.admin.get(`/api/v1/${route}`);
const linesOf = ({ body }) => body.trim().split('\r\n');

beforeAll(async () => {
  for (const name of ['Web', 'api', 'web-admin', FORMULA]) {
    await kogut.admin.put(`/api/v1/services/${encodeURIComponent(name)}`, {});
  }
});

test('services are searched and paged, and a month without runs has no uptime', async () => {
  expect((await get('report?search=WEB&limit=1&offset=1')).body).toMatchObject({
    timeZone: 'UTC',
    total: 2,
    overall: { uptime: null, incidents: 0 },
    services: [{ name: 'web-admin', uptime: null, meanRecoverMs: null, previous: { uptime: null } }],
  });
});

test('the CSV has every service, and names stay text', async () => {
  const month = (await get('report')).body.months[2];
  const answer = await get(`report.csv?month=${month}`);
  expect(answer.headers.get('content-disposition')).toBe(`attachment; filename="uptime-${month}.csv"`);
  expect(linesOf(answer)).toHaveLength(5);
  expect(linesOf(answer)).toContain(`"'=SUM(1,2) ""ż""",${month},,0,0,0,0,0,0,,,0`);
  expect(linesOf(await get(`services/${encodeURIComponent(FORMULA)}/report.csv`))).toHaveLength(13);
});

test.each(['2027-13', 'March', '1999-01', '9999-12'])('the month %s is refused by name', async (month) => {
  for (const route of ['report', 'report.csv']) {
    expect((await get(`${route}?month=${month}`)).body.errors).toMatchObject([{ field: 'month' }]);
  }
});
