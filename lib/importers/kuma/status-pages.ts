import type { Remark, Showing } from '../draft';
import { settingOf, type Tables } from './row';

/** What anyone could see: the rows by monitor id, and the title of the first page. */
export function readStatusPages(tables: Tables, skipped: Remark[], changed: Remark[]) {
  const pages = tables.status_page.filter((page) => {
    const isOpen = page.flag('published', true) && !page.text('password');
    const what = `status page "${page.text('title')}"`;
    if (!isOpen) skipped.push({ what, reason: 'it was not public, so its monitors stay private' });
    return isOpen;
  });
  const [first, ...others] = pages;
  if (first)
    changed.push({
      what: `status page "${first.text('title')}"`,
      reason: 'is at /status, without its logo, domain, texts, styles and posted incidents',
    });
  for (const page of others)
    changed.push({
      what: `status page "${page.text('title')}"`,
      reason: "is a part of kogut's one status page",
    });

  const pageIds = new Set(pages.map((page) => page.text('id')));
  // Early versions had one page, which a setting turned on and off.
  const isOnlyPageOpen = settingOf(tables, 'statusPagePublished') !== 'false';
  const sections = new Map(
    tables.group
      .filter((section) => section.flag('public', true))
      .filter((section) =>
        section.has('status_page_id') ? pageIds.has(section.text('status_page_id')) : isOnlyPageOpen,
      )
      .map((section) => [section.text('id'), section.text('name')]),
  );
  const rows = new Map<string, Showing>();
  for (const link of tables.monitor_group.toReversed()) {
    const section = sections.get(link.text('group_id'));
    if (section !== undefined) rows.set(link.text('monitor_id'), { section });
  }
  return { rows, title: first?.text('title') };
}
