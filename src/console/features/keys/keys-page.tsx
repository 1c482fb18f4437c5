import { KeyRound, Plus } from 'lucide-react';
import { useState } from 'react';
import type { Page as ListPage } from '#core/fields.ts';
import { RANKS } from '#core/roles.ts';
import type { ApiKey } from '#core/access.ts';
import { capitalised } from '#core/text/capitalised.ts';
import { request } from '#console/data/http.ts';
import { eventsAbout } from '#console/data/live-on.ts';
import { usePages } from '#console/data/pages.ts';
import { refresh } from '#console/data/refresh.ts';
import { useSubmit } from '#console/data/use-submit.ts';
import { Badge } from '#console/ui/badge.tsx';
import { Button } from '#console/ui/button.tsx';
import { ConfirmChange } from '#console/ui/confirm-change.tsx';
import { FormDialog } from '#console/ui/form-dialog.tsx';
import { Name } from '#console/ui/name.tsx';
import { Page } from '#console/ui/page.tsx';
import { RoleField, useMayHandOut } from '#console/ui/role-field.tsx';
import { MoreRows, Row, Rows } from '#console/ui/rows.tsx';
import { ShownOnce } from '#console/ui/shown-once.tsx';
import { EmptyState, Loaded } from '#console/ui/states.tsx';
import { TextField } from '#console/ui/text-field.tsx';
import { TimeAgo } from '#console/ui/time.tsx';

export function KeysPage() {
  const [creating, setCreating] = useState(false);
  const keys = usePages<ListPage<ApiKey>>('/v1/keys', {}, { liveOn: eventsAbout('key') });
  const create = (
    <Button variant="primary" onClick={() => setCreating(true)}>
      <Plus /> New key
    </Button>
  );

  return (
    <Page
      title="API keys"
      description="A key counts as the person who made it, and ends when they are removed. Only its hash is stored."
      actions={create}
    >
      <Loaded query={keys}>
        {({ items }) =>
          items.length === 0 ? (
            <EmptyState icon={KeyRound} title="No API keys">
              Each agent needs one, with the agent role, to ask for approval.
            </EmptyState>
          ) : (
            <Rows label="API keys">
              {items.map((key) => (
                <KeyRow key={key.id} {...key} />
              ))}
            </Rows>
          )
        }
      </Loaded>
      <MoreRows query={keys} />
      {creating && <NewKey onClose={() => setCreating(false)} />}
    </Page>
  );
}

function KeyRow({ id, name, role, hint, created_by_name, created_at }: ApiKey) {
  const [revoking, setRevoking] = useState(false);
  const mayRevoke = useMayHandOut()(role);
  return (
    <Row data-row tabIndex={-1}>
      <div className="min-w-0 flex-1">
        <p className="flex items-center gap-2 font-medium">
          <bdi className="truncate">{name}</bdi>
          <Badge tone={role === 'agent' ? 'neutral' : 'warn'}>{capitalised(role)}</Badge>
        </p>
        <p className="mt-0.5 wrap-anywhere text-ink-faint">
          <Name>{`${hint}…`}</Name> · made by <bdi>{created_by_name}</bdi> <TimeAgo at={created_at} />
        </p>
      </div>
      {mayRevoke && (
        <Button aria-label={`Revoke ${name}`} onClick={() => setRevoking(true)}>
          Revoke
        </Button>
      )}
      {revoking && (
        <ConfirmChange
          title={`Revoke ${name}?`}
          confirmLabel="Revoke key"
          done="The key is revoked."
          change={() => request('DELETE', `/v1/keys/${id}`)}
          onDismiss={() => setRevoking(false)}
        >
          <p>Whatever uses it is refused from now on. Keys and invitations that were made with it end too.</p>
        </ConfirmChange>
      )}
    </Row>
  );
}

function NewKey({ onClose }: { onClose: () => void }) {
  const [made, setMade] = useState<{ key: string }>();
  const submit = useSubmit(async (typed) => {
    setMade(await request('POST', '/v1/keys', { name: typed.text('name'), role: typed.text('role') }));
    refresh();
  });

  return made ? (
    <ShownOnce title="Your new key" noun="key" secret={made.key} onClose={onClose}>
      For the SDK and the command line, set it as <Name>COUNTERSIGN_API_KEY</Name>, with{' '}
      <Name>{`COUNTERSIGN_URL=${location.origin}`}</Name>. Over HTTP, send it as{' '}
      <Name>Authorization: Bearer</Name>.
    </ShownOnce>
  ) : (
    <FormDialog title="New API key" verb="Create key" submit={submit} onClose={onClose}>
      <TextField
        label="Name"
        name="name"
        hint="What the audit log will call it."
        autoComplete="off"
        data-autofocus
        submit={submit}
      />
      <RoleField roles={['agent', ...RANKS]} initial="agent" />
    </FormDialog>
  );
}
