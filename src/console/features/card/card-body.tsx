import { Sparkles } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link, useLocation } from 'react-router';
import type { ApprovalContext } from '#api/approvals/context.ts';
import type { Approval } from '#core/approval.ts';
import { currentArgs } from '#core/edit.ts';
import { counted } from '#core/text/counted.ts';
import { HUMAN_TASK } from '#core/workflow.ts';
import { ArgumentsReview } from '#console/arguments/arguments-review.tsx';
import { JsonValue } from '#console/arguments/json-value.tsx';
import { LiteralText } from '#console/arguments/literal-text.tsx';
import { ShowMore } from '#console/arguments/show-more.tsx';
import { startOf } from '#console/arguments/text-block.tsx';
import { approvalPath } from '#console/data/approvals.ts';
import { StatusBadge } from '#console/ui/approval-badges.tsx';
import { lazy } from '#console/ui/lazy.tsx';
import { TimeAgo } from '#console/ui/time.tsx';
import { Activity } from './activity.tsx';

const ArgumentsDiff = lazy(async () => (await import('#console/arguments/arguments-diff.tsx')).ArgumentsDiff);

const REASONING = { characters: 400, lines: 4 };

export function CardBody({
  approval,
  context,
}: {
  approval: Approval;
  context: ApprovalContext | undefined;
}) {
  const { schema, args: proposed } = approval.requested_action;
  const args = approval.held?.edited_args ?? currentArgs(approval);
  // A form that is not filled in yet breaks its schema, and is no cause for a warning.
  const isTask = approval.tool === HUMAN_TASK;
  return (
    <>
      <Reasoning approval={approval} />
      {args !== proposed && (
        <Part title={isTask ? 'Filled in' : 'Changed from what the agent proposed'}>
          <ArgumentsDiff schema={schema} before={proposed} after={args} />
        </Part>
      )}
      <ArgumentsReview
        schema={schema}
        args={args}
        errors={isTask || approval.held?.edited_args ? undefined : approval.args_errors}
      />
      {context && <Context approval={approval} context={context} />}
    </>
  );
}

/** Cut short, so that a long argument of the model's cannot push the real arguments out of view. */
export function Reasoning({ approval: { reasoning_summary: text } }: { approval: Approval }) {
  const [whole, setWhole] = useState(false);
  if (!text) return null;
  const start = startOf(text, REASONING);
  return (
    <figure className="rounded-lg bg-sunken px-3 py-2.5">
      <figcaption className="mb-0.5 flex items-center gap-1.5 text-xs text-ink-faint">
        <Sparkles className="size-3!" />
        Reasoning: the model’s own claim
      </figcaption>
      <blockquote className="whitespace-pre-wrap wrap-anywhere text-ink-soft">
        <LiteralText text={whole ? text : start} />
      </blockquote>
      {!whole && start !== text && (
        <ShowMore onClick={() => setWhole(true)}>
          Show all ({counted(text.length - start.length, 'more character')})
        </ShowMore>
      )}
    </figure>
  );
}

function Context({ approval, context }: { approval: Approval; context: ApprovalContext }) {
  const { batch, duplicates, similar, output, activity } = context;
  const outcomes = Object.entries(similar).filter(([, count]) => count > 0);
  const runLink = (
    <Link to={`/runs/${approval.run_id}`} className="font-medium text-accent hover:underline">
      Open the run
    </Link>
  );
  return (
    <>
      {output !== undefined && (
        <Part title="Result, as the agent reported it">
          <JsonValue value={output} />
        </Part>
      )}
      <Related title="Same tool, same arguments" approvals={duplicates} />
      <Related title="In the same batch: the run resumes when all are decided" approvals={batch} />
      {approval.status === 'pending' && outcomes.length > 0 && (
        <Part title="This tool lately">
          <p className="text-ink-soft">
            {outcomes.map(([outcome, count]) => `${count} ${outcome}`).join(' · ')}
          </p>
        </Part>
      )}
      <Part title="Activity" aside={runLink}>
        <Activity events={activity} />
      </Part>
    </>
  );
}

function Part({ title, aside, children }: { title: string; aside?: ReactNode; children: ReactNode }) {
  return (
    <div className="flex flex-col gap-2">
      <div className="flex items-baseline justify-between gap-3 border-b pt-1 pb-1.5 text-xs">
        <h3 className="font-medium text-ink-faint">{title}</h3>
        {aside}
      </div>
      {children}
    </div>
  );
}

function Related({ title, approvals }: { title: string; approvals: ApprovalContext['batch'] }) {
  const { search } = useLocation();
  if (approvals.length === 0) return null;
  return (
    <Part title={title}>
      <ul className="-mx-2 -mt-1 max-h-56 overflow-y-auto">
        {approvals.map(({ id, display_name, status, created_at }) => (
          <li key={id}>
            <Link
              to={approvalPath(id) + search}
              className="flex h-8 items-center gap-3 rounded-md px-2 -outline-offset-2 hover:bg-hover"
            >
              <span className="flex-1 truncate font-medium">
                <LiteralText text={display_name} />
              </span>
              <TimeAgo at={created_at} className="text-xs text-ink-faint" />
              <StatusBadge status={status} />
            </Link>
          </li>
        ))}
      </ul>
    </Part>
  );
}
