import clsx from 'clsx';
import { Search } from 'lucide-react';
import { useState } from 'react';
import { useChangeQuery } from '@/components/data/use-change-query';
import { FormDialog } from '@/components/form/form-dialog';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { formatCount } from '@/components/ui/format-number';
import { Segmented } from '@/components/ui/segmented';
import { FILTER_OF, type List, type ListName } from '@/lib/analytics/traffic/contracts';
import { OutsideLink } from '../outside-link';
import { CsvLink } from './csv-link';
import { FullList } from './full-list';
import { LISTS, withDirect } from './lists';
import { RankedRows } from './ranked-rows';
import type { Selection } from './selection';

const ROW_REM = 2;
export const TITLE_AS_TALL_AS_TABS = '[&>:first-child]:mb-1 [&>:first-child]:min-h-9';

interface ListCardProps {
  title: string;
  lists: [ListName, ...ListName[]];
  dimensions: Record<ListName, List>;
  selection: Selection;
  whyNoViews: string;
  className?: string;
}

/** Related lists, one at a time. Choosing a row filters the whole screen by it. */
export function ListCard({ title, lists, dimensions, selection, whyNoViews, className }: ListCardProps) {
  const [list, setList] = useState(lists.find((name) => selection[FILTER_OF[name]]) ?? lists[0]);
  const changeQuery = useChangeQuery();
  const { many, whyEmpty } = LISTS[list];
  const top = withDirect(dimensions[list]);
  const chosen = selection[FILTER_OF[list]];
  const choose = (name: string) => changeQuery({ [FILTER_OF[list]]: name === chosen ? undefined : name });
  // Room for the longest, so that changing tabs moves nothing.
  const mostRows = Math.max(2, ...lists.map((name) => withDirect(dimensions[name]).rows.length));
  const tabs = lists.map((name) => ({ value: name, label: LISTS[name].tab }));
  const showAll = (
    <Button variant="ghost" size="sm">
      <Search />
      All {formatCount(top.total)}
      <span className="sr-only"> {many.toLowerCase()}</span>
    </Button>
  );
  return (
    <Card
      title={title}
      className={clsx('flex flex-col', TITLE_AS_TALL_AS_TABS, className)}
      actions={
        lists.length > 1 && (
          <Segmented
            label={`List of ${title.toLowerCase()}`}
            options={tabs}
            value={list}
            onChange={setList}
          />
        )
      }
    >
      <div className="flex-auto" style={{ minHeight: `${(mostRows + 1) * ROW_REM}rem` }}>
        {top.total > 0 ? (
          <RankedRows list={list} rows={top.rows} chosen={chosen} onChoose={choose} />
        ) : (
          <p className="pt-9 text-center text-muted">
            {(dimensions.pages.total > 0 && whyEmpty) || whyNoViews}
          </p>
        )}
      </div>
      <div className="-mx-2 -mb-2 flex h-9 items-center justify-between gap-2">
        {top.total > 0 && (
          <>
            <FormDialog wide title={many} trigger={showAll}>
              {(close) => (
                <FullList
                  {...{ list, top, selection }}
                  onChoose={(name) => {
                    choose(name);
                    close();
                  }}
                />
              )}
            </FormDialog>
            {list === 'countries' && (
              <span className="ml-auto truncate text-xs text-muted">
                <OutsideLink href="https://db-ip.com">IP Geolocation by DB-IP</OutsideLink>
              </span>
            )}
            <CsvLink what={many.toLowerCase()} selection={selection} list={list} />
          </>
        )}
      </div>
    </Card>
  );
}
