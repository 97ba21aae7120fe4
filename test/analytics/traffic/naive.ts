import { FILTER_OF } from '@/lib/analytics/traffic/contracts';

// The rules of docs/analytics.md, one by one, with no regard for speed.

const isView = (hit) => hit.event === null;
const distinct = (hits) => new Set(hits.map((hit) => hit.visitor)).size;
const percent = (part, whole) => Math.round((part / whole) * 10_000) / 100;

export function visitsOf(hits) {
  const visits = [];
  const open = new Map();
  for (const hit of hits.toSorted((a, b) => a.ts - b.ts)) {
    if (!(hit.ts - open.get(hit.visitor)?.at(-1).ts < 30 * 60_000)) {
      open.set(hit.visitor, []);
      visits.push(open.get(hit.visitor));
    }
    open.get(hit.visitor).push(hit);
  }
  return visits.map((all) => {
    const views = all.filter(isView);
    return {
      all,
      traits: {
        ...(views[0] ?? all[0]),
        referrer: (views[0] ?? all[0]).referrer ?? 'Direct',
        entryPage: views[0]?.path,
        exitPage: views.at(-1)?.path,
      },
    };
  });
}

function matching(visits, range, { page, event, ...traits }) {
  const isCounted = (hit) => hit.ts >= range.from && hit.ts < range.to && (!page || hit.path === page);
  return visits
    .map((visit) => ({ ...visit, counted: visit.all.filter(isCounted) }))
    .filter((visit) => Object.entries(traits).every(([trait, name]) => visit.traits[trait] === name))
    .filter(({ counted }) => (page ? counted.some(isView) : counted.length > 0))
    .filter(({ counted }) => !event || counted.some((hit) => hit.event?.name === event));
}

export function naiveTotals(visits, range, filters, bucket = range) {
  const chosen = matching(visits, range, filters);
  const isInside = (hit) => hit.ts >= Math.max(bucket.from, range.from) && hit.ts < bucket.to;
  const hits = chosen.flatMap((visit) => visit.counted).filter(isInside);
  const started = chosen.map((visit) => visit.all).filter((all) => isInside(all[0]));
  const bounces = started.filter((all) => all.length === 1 && isView(all[0])).length;
  const duration = started.reduce((sum, all) => sum + all.at(-1).ts - all[0].ts, 0);
  return {
    visitors: distinct(hits),
    visits: started.length,
    views: hits.filter(isView).length,
    bounce: started.length > 0 ? percent(bounces, started.length) : null,
    time: started.length > 0 ? Math.round(duration / started.length) : null,
  };
}

export function naiveList(visits, range, filters, list) {
  const groups = new Map();
  for (const { counted, traits } of matching(visits, range, filters)) {
    for (const hit of counted) {
      const own = { pages: isView(hit) && hit.path, events: hit.event?.name };
      const name = list in own ? own[list] : traits[FILTER_OF[list]];
      if (name) groups.set(name, [...(groups.get(name) ?? []), hit]);
    }
  }
  const audience = naiveTotals(visits, range, { ...filters, event: undefined }).visitors;
  const rows = [...groups].map(([name, hits]) =>
    list === 'events'
      ? { name, visitors: distinct(hits), views: hits.length, conversion: percent(distinct(hits), audience) }
      : { name, visitors: distinct(hits), views: hits.filter(isView).length },
  );
  const [first, second] = list === 'pages' ? ['views', 'visitors'] : ['visitors', 'views'];
  return rows.sort((a, b) => b[first] - a[first] || b[second] - a[second] || (a.name < b.name ? -1 : 1));
}
