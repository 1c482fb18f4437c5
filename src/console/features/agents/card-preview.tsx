import { keepPreviousData, skipToken, useQuery } from '@tanstack/react-query';
import type { MatrixCell } from '#api/agents/matrix.ts';
import type { JsonObject } from '#core/json/value.ts';
import { TRIAL_AGENT } from '#core/trial.ts';
import { ArgumentsReview } from '#console/arguments/arguments-review.tsx';
import { browserSchemaChecker } from '#console/arguments/schema-checker.ts';
import { noEvent } from '#console/data/live-on.ts';
import { RiskBadge } from '#console/ui/approval-badges.tsx';
import { Name } from '#console/ui/name.tsx';
import { Notice } from '#console/ui/notice.tsx';

const checkArguments = browserSchemaChecker();

interface Props {
  name: string;
  cell: MatrixCell;
  schema: JsonObject | null;
  args: JsonObject | undefined;
}

export function CardPreview({ name, cell, schema, args }: Props) {
  const { data: verdict } = useQuery({
    queryKey: ['example-check', JSON.stringify([schema, args])],
    queryFn: schema && args ? () => checkArguments(schema, args) : skipToken,
    placeholderData: schema ? keepPreviousData : undefined,
    gcTime: 0,
    meta: { liveOn: noEvent },
  });
  const errors = verdict?.kind === 'invalid' ? verdict.errors : undefined;
  return (
    <section aria-label="Card preview" className="flex flex-col gap-1">
      <h3 className="font-medium">{cell.source ? 'What a reviewer sees' : 'What a reviewer would see'}</h3>
      <div className="flex-1 rounded-lg border bg-surface p-3">
        <div className="flex items-start justify-between gap-2">
          <p className="text-base font-semibold wrap-anywhere">{cell.confirmation_prompt}</p>
          {cell.terms && <RiskBadge risk={cell.terms.risk} />}
        </div>
        <p className="mb-2 text-ink-faint">
          <Name>{cell.agent_id ?? TRIAL_AGENT}</Name> wants to run <Name>{name}</Name>
        </p>
        {verdict?.kind === 'unchecked' && <Notice tone="warn">{verdict.reason}</Notice>}
        {args && <ArgumentsReview schema={schema} args={args} errors={errors} />}
      </div>
    </section>
  );
}
