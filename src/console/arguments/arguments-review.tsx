import { Braces, CircleHelp } from 'lucide-react';
import { memo, useState } from 'react';
import { fromPointer } from '#core/json/pointer.ts';
import type { JsonObject } from '#core/json/value.ts';
import { presentationOf } from '#core/schema/presentation.ts';
import type { ArgumentError } from '#core/schema/verdict.ts';
import { countHidden } from '#core/schema/visible-leaves.ts';
import { IconButton } from '#console/ui/button.tsx';
import { CopyButton } from '#console/ui/copy-button.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { ErrorList } from './error-list.tsx';
import { HiddenCount } from './flags.tsx';
import { ROOM } from './paging.tsx';
import { TextBlock } from './text-block.tsx';
import { Notes, ValueTree } from './value-tree.tsx';
import { readableJson } from './wording.ts';

interface Props {
  schema: JsonObject | null;
  args: JsonObject;
  errors?: ArgumentError[] | undefined;
}

const TOGGLE = 'aria-pressed:bg-accent-soft aria-pressed:text-accent';

export const ArgumentsReview = memo(function ArgumentsReview({ schema, args, errors = [] }: Props) {
  const [raw, setRaw] = useState(false);
  const [help, setHelp] = useState(false);
  const root = presentationOf(schema);

  const hasHelp = Object.keys(args).some((key) => root.keys.has(key) && root.member(key).help);
  // Only a top-level argument is sure to have a row of its own.
  const hasRow = ({ path }: ArgumentError) => {
    const [key, ...deeper] = fromPointer(path);
    return (
      !raw && key !== undefined && deeper.length === 0 && Object.hasOwn(args, key) && !root.member(key).hidden
    );
  };

  return (
    <div className="@container">
      <div className="flex items-center gap-0.5 border-b pb-1 text-xs text-ink-faint">
        <span className="mr-auto font-medium">Arguments</span>
        {hasHelp && !raw && (
          <IconButton
            label="Descriptions"
            aria-pressed={help}
            className={TOGGLE}
            onClick={() => setHelp(!help)}
          >
            <CircleHelp />
          </IconButton>
        )}
        <IconButton label="Raw JSON" aria-pressed={raw} className={TOGGLE} onClick={() => setRaw(!raw)}>
          <Braces />
        </IconButton>
        <CopyButton label="Copy as JSON" text={() => readableJson(args)} />
      </div>
      {errors.length > 0 && (
        <Notice tone="warn" className="mt-2">
          These arguments do not match the tool’s schema.
          <ErrorList root={root} args={args} errors={errors.filter((error) => !hasRow(error))} />
        </Notice>
      )}
      {raw ? (
        <div className="py-2 [&_[data-mark]]:before:hidden">
          <TextBlock text={readableJson(args)} startsWhole />
        </div>
      ) : (
        <Notes value={{ errors, help }}>
          <div className="relative -mx-1 overflow-x-auto px-1">
            <ValueTree place={root} value={args} pointer="" room={ROOM} />
          </div>
        </Notes>
      )}
      {!raw && <HiddenCount count={countHidden(root, args)} />}
    </div>
  );
});
