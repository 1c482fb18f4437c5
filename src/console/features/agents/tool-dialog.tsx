import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import { customAlphabet } from 'nanoid';
import { useMemo, useState } from 'react';
import { Link, useNavigate } from 'react-router';
import type { Matrix, MatrixCell } from '#api/agents/matrix.ts';
import { describeTerms } from '#core/describe-terms.ts';
import type { Run } from '#core/run.ts';
import { revealInvisible } from '#core/text/invisible.ts';
import type { Tool } from '#core/tool.ts';
import { TRIAL_AGENT, TRIAL_RUN_PREFIX } from '#core/trial.ts';
import { readArguments } from '#console/arguments/editor/read-input.ts';
import { helpText, readableJson } from '#console/arguments/wording.ts';
import { codeOf, get, request, withQuery } from '#console/data/http.ts';
import { useMe } from '#console/data/me.ts';
import { useHasRole } from '#console/data/use-role.ts';
import { Button, buttonClass } from '#console/ui/button.tsx';
import { Dialog } from '#console/ui/dialog.tsx';
import { Field, Textarea } from '#console/ui/field.tsx';
import { FilterSelect } from '#console/ui/filter-select.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { Loaded } from '#console/ui/states.tsx';
import { changesGates } from './agents-frame.tsx';
import { CardPreview } from './card-preview.tsx';
import { exampleArguments } from './example-arguments.ts';
import { GateBadge } from './gate-answer.tsx';

const randomId = customAlphabet('0123456789abcdefghijklmnopqrstuvwxyz', 20);

interface Props {
  name: string;
  /** Empty for an agent with no settings of its own. */
  agentId: string;
  onAgentChange: (id: string) => void;
  onDismiss: () => void;
}

interface Answer {
  cell: MatrixCell;
  tool: Tool | undefined;
  agentIds: string[];
}

async function askAbout(name: string, agentId: string): Promise<Answer> {
  const { items, agent_ids } = await get<Matrix>('/v1/gates', { tool: name, agent_id: agentId });
  const cell = items[0]?.cells.find(({ agent_id }) => agent_id === (agentId || null));
  if (!cell) throw new Error('The gate gave no answer.');
  const tool = await get<Tool>(`/v1/tools/${encodeURIComponent(cell.tool_type)}`).catch((error: unknown) =>
    codeOf(error) === 'NOT_FOUND' ? undefined : Promise.reject(error),
  );
  return { cell, tool, agentIds: agent_ids };
}

export function ToolDialog({ name, agentId, onAgentChange, onDismiss }: Props) {
  const isAdmin = useHasRole('admin');
  const sender = useMe()?.name;
  const navigate = useNavigate();
  const answer = useQuery({
    queryKey: ['gate', name, agentId],
    queryFn: () => askAbout(name, agentId),
    placeholderData: keepPreviousData,
    meta: { liveOn: changesGates },
  });
  const schema = answer.data?.tool?.input_schema ?? null;
  const example = useMemo(() => readableJson(exampleArguments(schema)), [schema]);
  const [typed, setTyped] = useState<string>();
  const text = typed ?? example;
  const read = useMemo(() => readArguments(text), [text]);
  const args = 'value' in read ? read.value : undefined;

  const trial = useMutation({
    mutationFn: () =>
      request<Run>('POST', '/v1/turns', {
        run_id: TRIAL_RUN_PREFIX + randomId(),
        agent_id: agentId || TRIAL_AGENT,
        calls: [{ tool_call_id: 'trial', tool: name, args, reasoning_summary: `A trial call by ${sender}.` }],
      }),
  });
  const actions = isAdmin && (
    <>
      <Link to={withQuery('/policies/new', { tool: name })} className={buttonClass({ variant: 'ghost' })}>
        Write a policy
      </Link>
      <Button
        variant="primary"
        disabled={!args || !answer.data}
        onClick={() =>
          trial.isPending || trial.mutate(undefined, { onSuccess: ({ id }) => void navigate(`/runs/${id}`) })
        }
      >
        Send trial call
      </Button>
    </>
  );

  return (
    <Dialog wide title={revealInvisible(name)} onDismiss={onDismiss} actions={actions}>
      <Loaded query={answer}>
        {({ cell, tool, agentIds }) => (
          <>
            {tool?.description && <p className="wrap-anywhere text-ink-soft">{helpText(tool.description)}</p>}
            <div className="flex flex-wrap items-center gap-2">
              <FilterSelect
                label="Called by"
                any="Any other agent"
                value={agentId}
                options={agentIds}
                onChange={onAgentChange}
              />
              <GateBadge source={cell.source} />
              <p role="status" className="min-w-0 flex-1 basis-64 wrap-anywhere text-ink-soft">
                {cell.reason}
                {cell.terms && `: ${describeTerms(cell.terms)}`}.
              </p>
            </div>
            {cell.ignored.map((note) => (
              <Notice key={note} tone="warn">
                {note}
              </Notice>
            ))}
            <div className="grid gap-4 md:grid-cols-[minmax(0,2fr)_minmax(0,3fr)]">
              <Field
                label="Example arguments"
                error={'problem' in read ? read.problem : undefined}
                hint={isAdmin && 'A trial goes through the real gate and notifies reviewers. No tool runs.'}
              >
                {(control) => (
                  <Textarea
                    {...control}
                    rows={12}
                    spellCheck={false}
                    className="font-mono text-xs"
                    value={text}
                    onChange={({ target }) => setTyped(target.value)}
                  />
                )}
              </Field>
              <CardPreview name={name} cell={cell} schema={schema} args={args} />
            </div>
          </>
        )}
      </Loaded>
      {trial.error && <Notice tone="danger">Not sent. {trial.error.message}</Notice>}
    </Dialog>
  );
}
