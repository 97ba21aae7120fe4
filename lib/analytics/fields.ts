import { line } from '@/lib/platform/fields';
import { rangeQuery } from '@/lib/platform/range';

export const siteQuery = rangeQuery.extend({
  site: line(300).optional().describe('A domain; the first site by default'),
});
