import { useMemo, useState } from 'react';
import { counted } from '#core/text/counted.ts';
import { headOf } from '#core/text/invisible.ts';
import { wordChanges, type Run } from './changes.ts';
import { LiteralText } from './literal-text.tsx';
import { ShowMore } from './show-more.tsx';
import { TextBlock } from './text-block.tsx';

const REMOVED = 'rounded-sm bg-danger-soft text-danger line-through decoration-danger/60';
const ADDED = '[del+&]:ml-1 rounded-sm bg-ok-soft text-ok underline decoration-ok/50 underline-offset-3';

const CONTEXT = 60;
const INLINE = 2000;

export function TextDiff({ before, after }: { before: string; after: string }) {
  const runs = useMemo(() => wordChanges(before, after), [before, after]);
  return (
    <div className="rounded-lg border bg-surface px-3 py-2 font-mono leading-relaxed whitespace-break-spaces wrap-anywhere [tab-size:4]">
      {runs.map((run, at) =>
        run.added || run.removed ? (
          <Changed key={at} run={run} />
        ) : (
          <Unchanged key={at} text={run.value} first={at === 0} last={at === runs.length - 1} />
        ),
      )}
    </div>
  );
}

function Passage({ text }: { text: string }) {
  return text.length > INLINE ? <TextBlock text={text} /> : <LiteralText text={text} />;
}

function Changed({ run }: { run: Run }) {
  const Tag = run.added ? 'ins' : 'del';
  return (
    <Tag className={run.added ? ADDED : REMOVED}>
      <Passage text={run.value} />
    </Tag>
  );
}

/** Keeps only the words next to a change, until asked for the rest. */
function Unchanged({ text, first, last }: { text: string; first: boolean; last: boolean }) {
  const [whole, setWhole] = useState(false);
  if (whole || text.length < CONTEXT * 3) return <Passage text={text} />;
  const head = first ? '' : headOf(text, CONTEXT).replace(/(?<=\s)\S+$/, '');
  const tail = last
    ? ''
    : text.slice(headOf(text, text.length - CONTEXT).length).replace(/^\S*\s(?=[^])/, '');
  return (
    <>
      <LiteralText text={head} />
      <span className="mx-1 align-middle">
        <ShowMore onClick={() => setWhole(true)}>
          {counted(text.length - head.length - tail.length, 'unchanged character')}
        </ShowMore>
      </span>
      <LiteralText text={tail} />
    </>
  );
}
