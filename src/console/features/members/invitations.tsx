import { useState } from 'react';
import type { Page } from '#core/fields.ts';
import { RANKS } from '#core/roles.ts';
import type { Invitation } from '#core/access.ts';
import { capitalised } from '#core/text/capitalised.ts';
import { shortDuration } from '#core/time.ts';
import { useClock } from '#console/data/clock.ts';
import { request } from '#console/data/http.ts';
import { eventsAbout } from '#console/data/live-on.ts';
import { usePages } from '#console/data/pages.ts';
import { refresh } from '#console/data/refresh.ts';
import { useSubmit } from '#console/data/use-submit.ts';
import { Badge } from '#console/ui/badge.tsx';
import { Button } from '#console/ui/button.tsx';
import { ConfirmChange } from '#console/ui/confirm-change.tsx';
import { FormDialog } from '#console/ui/form-dialog.tsx';
import { Section } from '#console/ui/page.tsx';
import { RoleField, useMayHandOut } from '#console/ui/role-field.tsx';
import { MoreRows, Row, Rows } from '#console/ui/rows.tsx';
import { ShownOnce } from '#console/ui/shown-once.tsx';
import { TextField } from '#console/ui/text-field.tsx';
import { timeTooltip } from '#console/ui/time.tsx';

export function Invitations() {
  const invitations = usePages<Page<Invitation>>(
    '/v1/invitations',
    {},
    { liveOn: eventsAbout('invitation', 'member') },
  );
  if (!invitations.data?.total) return null;
  return (
    <Section title="Invited">
      <Rows label="Invitations">
        {invitations.data.items.map((invitation) => (
          <InvitationRow key={invitation.id} {...invitation} />
        ))}
      </Rows>
      <MoreRows query={invitations} />
    </Section>
  );
}

function InvitationRow({ id, email, role, created_by_name, expires_at }: Invitation) {
  const [withdrawing, setWithdrawing] = useState(false);
  const left = useClock((now) => shortDuration(Math.max(0, Date.parse(expires_at) - now)));
  const mayWithdraw = useMayHandOut()(role);
  return (
    <Row data-row tabIndex={-1}>
      <div className="min-w-0 flex-1">
        <p className="flex items-center gap-2 font-medium">
          <span className="truncate">{email}</span>
          <Badge>{capitalised(role)}</Badge>
        </p>
        <p className="mt-0.5 truncate text-ink-faint">
          By <bdi>{created_by_name}</bdi> · <time {...timeTooltip(expires_at)}>{left} left</time>
        </p>
      </div>
      {mayWithdraw && (
        <Button aria-label={`Withdraw the invitation of ${email}`} onClick={() => setWithdrawing(true)}>
          Withdraw
        </Button>
      )}
      {withdrawing && (
        <ConfirmChange
          title="Withdraw this invitation?"
          confirmLabel="Withdraw invitation"
          done="The invitation is withdrawn."
          change={() => request('DELETE', `/v1/invitations/${id}`)}
          onDismiss={() => setWithdrawing(false)}
        >
          <p>The link for {email} stops working.</p>
        </ConfirmChange>
      )}
    </Row>
  );
}

export function Invite({ onClose }: { onClose: () => void }) {
  const [made, setMade] = useState<Invitation & { link: string }>();
  const submit = useSubmit(async (typed) => {
    setMade(
      await request('POST', '/v1/invitations', { email: typed.text('email'), role: typed.text('role') }),
    );
    refresh();
  });

  return made ? (
    <ShownOnce title="Send them this link" noun="link" secret={made.link} onClose={onClose}>
      Whoever opens it joins as {made.email}, with the {made.role} role. It works once, within seven days.
    </ShownOnce>
  ) : (
    <FormDialog title="Invite someone" verb="Create link" submit={submit} onClose={onClose}>
      <TextField label="Email" name="email" type="email" autoComplete="off" data-autofocus submit={submit} />
      <RoleField roles={RANKS} initial="reviewer" />
    </FormDialog>
  );
}
