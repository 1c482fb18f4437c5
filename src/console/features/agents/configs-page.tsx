import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import { FileCheck, Upload } from 'lucide-react';
import { useRef } from 'react';
import { create } from 'zustand';
import type { ConfigReport } from '#api/agents/config-report.ts';
import { configErrorsOf, decodeConfig } from '#core/config/file.ts';
import type { Finding } from '#core/config/finding.ts';
import { counted } from '#core/text/counted.ts';
import { messageOf } from '#core/text/message-of.ts';
import { useCommand } from '#console/data/commands.ts';
import { request } from '#console/data/http.ts';
import { refresh } from '#console/data/refresh.ts';
import { resetOnRestart } from '#console/data/restart.ts';
import { useHasRole } from '#console/data/use-role.ts';
import { Button } from '#console/ui/button.tsx';
import { EffectPanel } from '#console/ui/effect-panel.tsx';
import { KeyHint, MOD_KEY } from '#console/ui/kbd.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { EmptyState, ErrorState } from '#console/ui/states.tsx';
import { showToast } from '#console/ui/toasts.tsx';
import { useDebounced } from '#console/ui/use-debounced.ts';
import { AgentsFrame, changesGates } from './agents-frame.tsx';
import { ConfigEditor, goTo } from './config-editor.tsx';
import { Effects, Findings } from './config-report.tsx';
import { configOf, StoredAgents } from './stored-agents.tsx';

/** Outside the screen, so that a look at the gates does not lose it. */
const useDraft = resetOnRestart(create(() => ({ text: '' })));
const setText = (text: string) => useDraft.setState({ text });

function send(text: string, dryRun: boolean): Promise<ConfigReport> {
  return request(
    'POST',
    `/v1/agent-configs?dry_run=${dryRun}`,
    new Blob([text], { type: 'application/yaml' }),
  );
}

async function check(text: string): Promise<{ errors: Finding[]; report?: ConfigReport }> {
  try {
    return { errors: [], report: await send(text, true) };
  } catch (error) {
    return { errors: configErrorsOf(error) };
  }
}

export function ConfigsPage() {
  const isAdmin = useHasRole('admin');
  return (
    <AgentsFrame path="/agents/configs">
      {isAdmin ? (
        <Workbench />
      ) : (
        <>
          <Notice>Checking and applying a config needs the admin role.</Notice>
          <StoredAgents />
        </>
      )}
    </AgentsFrame>
  );
}

function Workbench() {
  const { text } = useDraft();
  const settled = useDebounced(text, 300);
  const editor = useRef<HTMLTextAreaElement>(null);
  const picker = useRef<HTMLInputElement>(null);
  const isEmpty = settled.trim() === '';
  const checked = useQuery({
    queryKey: ['config-check', settled],
    queryFn: () => check(settled),
    enabled: !isEmpty,
    placeholderData: keepPreviousData,
    gcTime: 0,
    meta: { liveOn: changesGates },
  });
  const { errors = [], report } = (!isEmpty && checked.data) || {};
  const warnings = report?.warnings ?? [];
  const isStale = settled !== text || checked.isFetching;

  const apply = useMutation({
    mutationFn: () => send(text, false),
    onSuccess({ changes }) {
      showToast({ kind: 'done', text: `Applied ${counted(changes.length, 'change')}.` });
      refresh();
    },
    onError: ({ message }) => showToast({ kind: 'failed', text: `Not applied. ${message}` }),
  });
  // Only the text whose effects are on the screen can be applied.
  const mayApply = !isStale && !apply.isPending && !checked.error && Boolean(report?.changes.length);
  useCommand('submit', mayApply && (() => apply.mutate()));

  function load(loading: Promise<string>) {
    loading.then(
      (loaded) => {
        setText(loaded);
        editor.current?.focus();
      },
      (error: unknown) => showToast({ kind: 'failed', text: messageOf(error) }),
    );
  }
  const opened = report?.gates.filter(({ change }) => change === 'opens').length;
  const pick = (finding: Finding) => editor.current && goTo(editor.current, finding);

  return (
    <>
      <div className="grid items-start gap-4 md:grid-cols-2">
        <div className="flex min-w-0 flex-col gap-2">
          <ConfigEditor ref={editor} text={text} errors={errors} warnings={warnings} onChange={setText} />
          <div className="flex flex-wrap justify-between gap-2">
            <Button onClick={() => picker.current?.click()}>
              <Upload />
              Upload a file
            </Button>
            <input
              ref={picker}
              hidden
              type="file"
              accept=".yaml,.yml,.json"
              onChange={({ target }) => {
                const [file] = target.files ?? [];
                if (file) load(decodeConfig(file));
                target.value = '';
              }}
            />
            <Button
              variant={opened ? 'danger' : 'primary'}
              aria-disabled={!mayApply}
              onClick={() => mayApply && apply.mutate()}
            >
              {opened ? `Apply and open ${counted(opened, 'gate')}` : 'Apply'}
              <KeyHint keys={`${MOD_KEY} ↵`} />
            </Button>
          </div>
        </div>
        <EffectPanel stale={isStale} className="md:min-h-104">
          <p role="status" className="sr-only">
            {!isEmpty &&
              checked.data &&
              `${counted(errors.length, 'error')}, ${counted(warnings.length, 'warning')}`}
          </p>
          {checked.error && <ErrorState error={checked.error} onRetry={() => checked.refetch()} />}
          <Findings kind="error" findings={errors} onPick={pick} />
          <Findings kind="warning" findings={warnings} onPick={pick} />
          {report && <Effects report={report} />}
          {!report && !checked.error && errors.length === 0 && (
            <EmptyState icon={FileCheck} title="Paste or upload a config">
              YAML or JSON, with agents, tools or policies. You see which gates would open or close before
              anything is applied.
            </EmptyState>
          )}
        </EffectPanel>
      </div>
      <StoredAgents onEdit={(agent) => load(configOf(agent))} />
    </>
  );
}
