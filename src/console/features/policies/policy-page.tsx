import { useMutation, useQuery } from '@tanstack/react-query';
import { ScanSearch } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { Link, useNavigate, useParams, useSearchParams } from 'react-router';
import { CountersignError } from '#core/answer.ts';
import type { Policy } from '#core/policy.ts';
import { useCommand } from '#console/data/commands.ts';
import { get, request } from '#console/data/http.ts';
import { noEvent } from '#console/data/live-on.ts';
import { useHasRole } from '#console/data/use-role.ts';
import { Button, buttonClass } from '#console/ui/button.tsx';
import { ConfirmChange } from '#console/ui/confirm-change.tsx';
import { EffectPanel } from '#console/ui/effect-panel.tsx';
import { KeyHint, MOD_KEY } from '#console/ui/kbd.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { Page } from '#console/ui/page.tsx';
import { EmptyState, Loaded } from '#console/ui/states.tsx';
import { showToast } from '#console/ui/toasts.tsx';
import { changedFields, draftOf, fieldsOf } from './draft.ts';
import { PolicyForm } from './policy-form.tsx';
import { describeReplay, Gist, Preview, usePreview } from './preview.tsx';

export function PolicyPage() {
  const { id = '' } = useParams();
  return id === 'new' ? <Editor /> : <StoredPolicy key={id} id={id} />;
}

function StoredPolicy({ id }: { id: string }) {
  const query = useQuery({
    queryKey: ['policy', id],
    queryFn: () => get<Policy>(`/v1/policies/${encodeURIComponent(id)}`),
    // The form starts from what it first gets, which must not be a cached copy.
    gcTime: 0,
    meta: { liveOn: noEvent },
  });
  if (query.data) return <Editor stored={query.data} />;
  return (
    <Page title="Policy">
      <Loaded query={query}>{() => null}</Loaded>
    </Page>
  );
}

/** By the last step of each path, which is the field's name. */
function fieldErrors(error: Error | null): Record<string, string> {
  const errors = error instanceof CountersignError ? (error.problem?.errors ?? []) : [];
  return Object.fromEntries(errors.map(({ path, message }) => [path.split('/').at(-1), message]));
}

function Editor({ stored }: { stored?: Policy }) {
  const isAdmin = useHasRole('admin');
  const navigate = useNavigate();
  const [params] = useSearchParams();
  const [start] = useState(() => draftOf(stored ?? { tool_pattern: params.get('tool') ?? '' }));
  const [draft, setDraft] = useState(start);
  const [deleting, setDeleting] = useState(false);
  const { preview, error, isStale } = usePreview(fieldsOf(draft), stored?.id);
  const form = useRef<HTMLFormElement>(null);

  const save = useMutation({
    mutationFn: () =>
      stored
        ? request<Policy>('PATCH', `/v1/policies/${stored.id}`, changedFields(start, draft))
        : request<Policy>('POST', '/v1/policies', fieldsOf(draft)),
    onSuccess: ({ name }) => showToast({ kind: 'done', text: `Saved “${name}”.` }),
  });
  const leave = () => void navigate('/policies');
  const isChanged = Object.keys(changedFields(start, draft)).length > 0;
  function submit() {
    if (stored && !isChanged) leave();
    else if (!save.isPending) save.mutate(undefined, { onSuccess: leave });
  }
  useCommand('submit', isAdmin && (() => form.current?.requestSubmit()));
  useCommand('back', !isChanged && leave);
  const isNew = !stored;
  useEffect(() => {
    if (isNew) form.current?.querySelector('input')?.focus();
  }, [isNew]);

  const actions = (
    <>
      {isAdmin && stored && (
        <Button variant="ghost" onClick={() => setDeleting(true)}>
          Delete
        </Button>
      )}
      <Link to="/policies" className={buttonClass()}>
        {isAdmin ? 'Cancel' : 'Back'}
      </Link>
      {isAdmin && (
        <Button variant="primary" type="submit" form="policy" aria-disabled={save.isPending}>
          Save policy
          <KeyHint keys={`${MOD_KEY} ↵`} />
        </Button>
      )}
    </>
  );

  return (
    <Page title={stored?.name ?? 'New policy'} actions={actions}>
      {!isAdmin && <Notice>You can try out changes here. Saving them needs the admin role.</Notice>}
      {save.error && <Notice tone="danger">Not saved. {save.error.message}</Notice>}
      <div className="grid items-start gap-6 md:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]">
        <form
          id="policy"
          ref={form}
          className="flex flex-col gap-4"
          onSubmit={(event) => {
            event.preventDefault();
            if (isAdmin) submit();
          }}
        >
          <PolicyForm
            draft={draft}
            errors={{ ...fieldErrors(error), ...fieldErrors(save.error) }}
            onChange={(next) => {
              setDraft(next);
              if (save.error) save.reset();
            }}
          />
          {preview && <Gist {...preview} />}
        </form>
        <EffectPanel stale={isStale} className="md:sticky md:top-6">
          {preview ? (
            <Preview {...preview} />
          ) : (
            <EmptyState icon={ScanSearch} title="See what it would do">
              {error
                ? Object.keys(fieldErrors(error)).length > 0
                  ? 'Correct the marked field first.'
                  : error.message
                : 'Type a pattern to see the tools that it matches, and how it would have changed last week.'}
            </EmptyState>
          )}
        </EffectPanel>
      </div>
      {deleting && stored && (
        <DeletePolicy policy={stored} onDeleted={leave} onDismiss={() => setDeleting(false)} />
      )}
    </Page>
  );
}

interface DeleteProps {
  policy: Policy;
  onDeleted: () => void;
  onDismiss: () => void;
}

function DeletePolicy({ policy: { id, ...fields }, onDeleted, onDismiss }: DeleteProps) {
  const { preview } = usePreview({ ...fields, enabled: false }, id);
  return (
    <ConfirmChange
      title={`Delete “${fields.name}”?`}
      confirmLabel="Delete policy"
      change={() => request('DELETE', `/v1/policies/${id}`).then(onDeleted)}
      done={`Deleted “${fields.name}”.`}
      onDismiss={onDismiss}
    >
      <p>Requests that are already waiting keep its terms.</p>
      {preview && preview.replay.fewer > 0 && <Notice tone="warn">{describeReplay(preview.replay)}</Notice>}
    </ConfirmChange>
  );
}
