import { useMutation } from '@tanstack/react-query';
import { Flag, Play } from 'lucide-react';
import { Fragment, useState, type ReactNode } from 'react';
import { Link, useNavigate, useParams } from 'react-router';
import type { Timeline } from '#api/runs/timeline.ts';
import type { RunState } from '#core/run.ts';
import { SECOND, shortDuration } from '#core/time.ts';
import { TRIAL_RUN_PREFIX } from '#core/trial.ts';
import { counted, formatNumber } from '#core/text/counted.ts';
import { useCommand } from '#console/data/commands.ts';
import { request, withQuery } from '#console/data/http.ts';
import { usePages } from '#console/data/pages.ts';
import { useHasRole } from '#console/data/use-role.ts';
import { Button, buttonClass } from '#console/ui/button.tsx';
import { ConfirmChange } from '#console/ui/confirm-change.tsx';
import { CopyButton } from '#console/ui/copy-button.tsx';
import { Name } from '#console/ui/name.tsx';
import { Page } from '#console/ui/page.tsx';
import { MoreRows, useRowKeys } from '#console/ui/rows.tsx';
import { Loaded } from '#console/ui/states.tsx';
import { fullTime } from '#console/ui/time.tsx';
import { showToast } from '#console/ui/toasts.tsx';
import { CallStep } from './call-step.tsx';
import { Moment } from './moment.tsx';
import { RUN_LOOKS, RunBadge } from './run-status.tsx';

export function RunPage() {
  const { id = '' } = useParams();
  return <OneRun key={id} id={id} />;
}

function OneRun({ id }: { id: string }) {
  const path = `/v1/runs/${encodeURIComponent(id)}`;
  const navigate = useNavigate();
  const [cancelling, setCancelling] = useState(false);
  const timeline = usePages<Timeline>(
    `${path}/timeline`,
    {},
    {
      liveOn: (event) => event.run_id === id,
      // Calls that run freely make no event.
      pollMs: ({ run }) => !run.ended_at && 3 * SECOND,
    },
  );
  const run = timeline.data?.run;
  const mayCancel = useHasRole('reviewer') && run && !run.ended_at;
  // No agent is there to end a trial.
  const mayComplete = useHasRole('admin') && run?.status === 'running' && id.startsWith(TRIAL_RUN_PREFIX);
  const complete = useMutation({
    mutationFn: () => request('POST', `${path}/complete`),
    onSuccess: () => timeline.refetch(),
    onError: ({ message }) => showToast({ kind: 'failed', text: message }),
  });
  useRowKeys();
  useCommand('back', () => navigate('/runs'));
  useCommand('cancelRun', mayCancel && (() => setCancelling(true)));

  const actions = run && (
    <>
      <Link to={withQuery('/audit', { run_id: id })} className={buttonClass({ variant: 'ghost' })}>
        Audit entries
      </Link>
      {mayCancel && <Button onClick={() => setCancelling(true)}>Cancel run</Button>}
      {mayComplete && (
        <Button variant="primary" onClick={() => complete.mutate()}>
          End the trial
        </Button>
      )}
    </>
  );

  return (
    <Page title={run ? `Run of ${run.agent_id}` : 'Run'} actions={actions}>
      <Loaded query={timeline}>
        {(data) => (
          <div className="grid items-start gap-6 md:grid-cols-[minmax(0,1fr)_15rem]">
            <Facts run={data.run} calls={data.total} />
            <div className="flex min-w-0 flex-col gap-4">
              <Steps timeline={data} isWhole={!timeline.hasNextPage} />
              <MoreRows query={timeline} />
            </div>
          </div>
        )}
      </Loaded>
      {cancelling && run && (
        <ConfirmChange
          title="Cancel this run?"
          confirmLabel="Cancel the run"
          done="The run is cancelled."
          change={() => request('POST', `${path}/cancel`)}
          onDismiss={() => setCancelling(false)}
        >
          <p>
            {run.pending_approvals > 0 &&
              `This also cancels ${counted(run.pending_approvals, 'waiting request')}. `}
            The agent can claim no more calls. One that is already running is not stopped.
          </p>
        </ConfirmChange>
      )}
    </Page>
  );
}

function Facts({ run, calls }: { run: RunState; calls: number }) {
  const copyable = (label: string, id: string) => (
    <span className="flex items-center justify-between gap-1">
      <Name>{id}</Name>
      <CopyButton label={label} text={() => id} />
    </span>
  );
  const facts: Record<string, ReactNode> = {
    Status: <RunBadge status={run.status} />,
    Calls: `${formatNumber(calls)} in ${counted(run.turn, 'turn')}`,
    Started: fullTime(run.created_at),
    Took: run.ended_at && shortDuration(Date.parse(run.ended_at) - Date.parse(run.created_at)),
    Run: copyable('Copy the run’s id', run.id),
    Session: copyable('Copy the session’s id', run.session_id),
  };
  return (
    <dl className="grid grid-cols-2 gap-3 rounded-lg border bg-sunken p-4 md:order-last md:grid-cols-1">
      {Object.entries(facts).map(
        ([label, value]) =>
          value && (
            <div key={label}>
              <dt className="mb-0.5 text-xs text-ink-faint">{label}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

function Steps({ timeline: { run, items, ended_by }, isWhole }: { timeline: Timeline; isWhole: boolean }) {
  return (
    <section aria-label="Timeline" className="flex flex-col gap-3">
      <Moment icon={Play} at={run.created_at}>
        <Name>{run.agent_id}</Name> started the run{run.resumable ? '' : ', which cannot wait for approval'}
      </Moment>
      {[...Map.groupBy(items, (step) => step.turn)].map(([turn, steps]) => (
        <Fragment key={turn}>
          <h2 className="mt-1 flex items-center gap-3 text-xs font-medium text-ink-faint after:flex-1 after:border-t after:border-line">
            Turn {turn}
          </h2>
          {steps.map((step) => (
            <CallStep key={step.tool_call_id} runId={run.id} step={step} />
          ))}
        </Fragment>
      ))}
      {isWhole && run.ended_at && (
        <Moment icon={Flag} tone={RUN_LOOKS[run.status].tone} at={run.ended_at}>
          {run.status === 'failed' ? 'The run failed' : `The run was ${run.status}`}
          {run.status !== 'failed' && ended_by && ` by ${ended_by}`}
          {run.error_code && (
            <>
              : <Name>{run.error_code}</Name>
            </>
          )}
        </Moment>
      )}
    </section>
  );
}
