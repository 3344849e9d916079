import type { SearchStatus } from '@knightlife/protocol';
import type { VNode } from 'preact';
import { Answered } from '../coordinator/answered.tsx';
import { CALM, LIVE, useAnswer } from '../coordinator/use-answer.ts';
import { Empty, PageHead, Section } from '../parts/layout.tsx';
import { Pager } from '../parts/pager.tsx';
import { Table } from '../parts/table.tsx';
import { ago, counted, duration, moment } from '../parts/wording.ts';
import { linkTo, type Route } from '../shell/route.ts';
import { NewestFinds } from './newest-finds.tsx';
import { outcomeOf } from './outcome.ts';
import { Progress } from './progress.tsx';
import { SearchName } from './search-name.tsx';
import { isUnderWay, StateBadge, StateButtons } from './state.tsx';

const PAGE_SIZE = 50;

const FIRST_SEARCHES = {
  'Every seed in a 5×5 box': { kind: 'box', width: 5, height: 5 },
  'Symmetric soups': { kind: 'soup' },
  'A (2,1)c/3 glider': { kind: 'glider' },
};

function NoSearches(): VNode {
  const suggestions = Object.entries(FIRST_SEARCHES).map(([label, form]) => (
    <a key={label} class="button" href={linkTo('launch', form)}>
      {label}
    </a>
  ));
  return (
    <Empty title="No searches yet" actions={suggestions}>
      These are good ones to start with.
    </Empty>
  );
}

function SearchCard({ search }: { search: SearchStatus }): VNode {
  return (
    <article class="card padded stack">
      <div class="spread">
        <h2 class="search-title">
          <SearchName {...search} />
        </h2>
        <div class="actions">
          <StateBadge state={search.state} />
          <StateButtons search={search} />
        </div>
      </div>
      <Progress search={search} />
    </article>
  );
}

function EndedSearches({ searches }: { searches: SearchStatus[] }): VNode | null {
  if (searches.length === 0) return null;
  return (
    <Section title="Ended">
      <Table
        rows={searches}
        keyOf={({ id }) => id}
        columns={[
          { name: 'Search', style: 'wide', cell: (search) => <SearchName {...search} /> },
          { name: 'Result', cell: outcomeOf },
          { name: 'State', cell: ({ state }) => <StateBadge state={state} /> },
          { name: 'Took', style: 'number', cell: ({ elapsedSeconds }) => duration(elapsedSeconds) },
          {
            name: 'Launched',
            style: 'number',
            cell: ({ createdAt }) => <time title={moment(createdAt)}>{ago(createdAt)}</time>,
          },
        ]}
      />
    </Section>
  );
}

function Overview(): VNode {
  const online = useAnswer('workers', {}, CALM).data?.filter(
    ({ online, standing }) => online && standing === 'admitted',
  );
  const patterns = useAnswer('about', {}, CALM).data?.patterns;
  if (!online || patterns === undefined) return <>&nbsp;</>;
  const threads = online.reduce((sum, worker) => sum + worker.threads, 0);
  return (
    <>
      <a href={linkTo('workers')}>{counted(online.length, 'worker')}</a> with {counted(threads, 'thread')},
      and <a href={linkTo('catalogue')}>{counted(patterns, 'object')}</a> in the catalogue.
    </>
  );
}

export function SearchesPage({ query }: Route): VNode {
  const answer = useAnswer('searches', { limit: PAGE_SIZE, after: query.after }, LIVE);
  return (
    <>
      <PageHead
        title="Searches"
        actions={
          <a class="button primary" href={linkTo('launch')}>
            New search
          </a>
        }
      >
        <Overview />
      </PageHead>
      <Answered answer={answer}>
        {({ items, next }) => (
          <>
            {items.length === 0 && <NoSearches />}
            {items.filter(isUnderWay).map((search) => (
              <SearchCard key={search.id} search={search} />
            ))}
            <NewestFinds />
            <EndedSearches searches={items.filter((search) => !isUnderWay(search))} />
            <Pager next={next} />
          </>
        )}
      </Answered>
    </>
  );
}
