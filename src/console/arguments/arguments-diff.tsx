import { clsx } from 'clsx';
import { useMemo, useState } from 'react';
import { toPointer } from '#core/json/pointer.ts';
import type { Json, JsonObject } from '#core/json/value.ts';
import { presentationOf, type Presentation } from '#core/schema/presentation.ts';
import { counted } from '#core/text/counted.ts';
import { changesBetween, type Change } from './changes.ts';
import { isBlockText, isContainer } from './scalar.tsx';
import { ShowMore } from './show-more.tsx';
import { TextDiff } from './text-diff.tsx';
import { ValueTree } from './value-tree.tsx';
import { notSent, trailOf } from './wording.ts';

const PAGE = 50;

interface Props {
  schema: JsonObject | null;
  before: JsonObject;
  after: JsonObject;
}

export function ArgumentsDiff({ schema, before, after }: Props) {
  const changes = useMemo(() => changesBetween(before, after), [before, after]);
  return <ChangeList root={presentationOf(schema)} changes={changes} />;
}

export function ChangeList({ root, changes }: { root: Presentation; changes: Change[] }) {
  const [limit, setLimit] = useState(PAGE);
  if (changes.length === 0) return <p className="text-ink-faint">No changes</p>;
  return (
    <div className="@container">
      <dl>
        {changes.slice(0, limit).map((change, at) => (
          <ChangeRow key={at} root={root} change={change} />
        ))}
      </dl>
      {changes.length > limit && (
        <ShowMore onClick={() => setLimit(limit + PAGE * 10)}>
          Show more ({counted(changes.length - limit, 'more change')})
        </ShowMore>
      )}
    </div>
  );
}

const isLarge = (value: Json = null) =>
  isBlockText(value) || (isContainer(value) && Object.keys(value as object).length > 0);

function ChangeRow({ root, change: { path, before, after } }: { root: Presentation; change: Change }) {
  const place = root.at(path);
  const isLongText = (text: string) => text.length > 48 || text.includes('\n');
  const byWord =
    typeof before === 'string' &&
    typeof after === 'string' &&
    before &&
    after &&
    [before, after].some(isLongText);
  const wide = byWord || isLarge(before) || isLarge(after);
  const isItem = typeof path.at(-1) === 'number';
  return (
    <div
      data-change-path={toPointer(path)}
      className={clsx('py-1', wide ? 'labelled-block' : 'labelled-value')}
    >
      <dt className="wrap-anywhere text-ink-soft">{trailOf(root, path)}</dt>
      <dd className={clsx('flex min-w-0 gap-x-2 gap-y-1', wide ? 'flex-col' : 'flex-wrap items-baseline')}>
        {byWord ? (
          <TextDiff before={before} after={after} />
        ) : (
          <>
            {before !== undefined && <Side removed place={place} value={before} />}
            {!wide && before !== undefined && after !== undefined && (
              <span className="text-ink-faint">→</span>
            )}
            {after !== undefined && <Side place={place} value={after} />}
            {before === undefined && <i className="text-ink-faint">added</i>}
            {after === undefined && (
              <i className="text-ink-faint">{isItem ? 'removed' : `removed, so ${notSent(place)}`}</i>
            )}
          </>
        )}
      </dd>
    </div>
  );
}

function Side({ removed, place, value }: { removed?: boolean; place: Presentation; value: Json }) {
  const Tag = removed ? 'del' : 'ins';
  const large = isLarge(value);
  return (
    <Tag
      className={clsx(
        'min-w-0 rounded px-1.5',
        removed ? 'bg-danger-soft decoration-danger/70' : 'bg-ok-soft',
        (large || !removed) && 'no-underline',
        large && '@container py-1.5',
      )}
    >
      {large && (
        <span className={clsx('block text-xs font-medium', removed ? 'text-danger' : 'text-ok')}>
          {removed ? 'Before' : 'After'}
        </span>
      )}
      <ValueTree place={place} value={value} room={40} />
    </Tag>
  );
}
