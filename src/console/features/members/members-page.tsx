import { UserPlus, Users } from 'lucide-react';
import { useState } from 'react';
import type { Page as ListPage } from '#core/fields.ts';
import { RANKS } from '#core/roles.ts';
import type { Member } from '#core/access.ts';
import { capitalised } from '#core/text/capitalised.ts';
import { counted } from '#core/text/counted.ts';
import { request } from '#console/data/http.ts';
import { eventsAbout } from '#console/data/live-on.ts';
import { useMe } from '#console/data/me.ts';
import { usePages } from '#console/data/pages.ts';
import { refresh } from '#console/data/refresh.ts';
import { useSubmit } from '#console/data/use-submit.ts';
import { Badge } from '#console/ui/badge.tsx';
import { Button } from '#console/ui/button.tsx';
import { ConfirmChange } from '#console/ui/confirm-change.tsx';
import { FormDialog } from '#console/ui/form-dialog.tsx';
import { Page, Section } from '#console/ui/page.tsx';
import { RoleField, useMayHandOut } from '#console/ui/role-field.tsx';
import { MoreRows, Row, Rows } from '#console/ui/rows.tsx';
import { EmptyState, Loaded } from '#console/ui/states.tsx';
import { Invitations, Invite } from './invitations.tsx';

export function MembersPage() {
  const [inviting, setInviting] = useState(false);
  const members = usePages<ListPage<Member>>(
    '/v1/members',
    { limit: 200 },
    { liveOn: eventsAbout('member') },
  );
  const invite = (
    <Button variant="primary" onClick={() => setInviting(true)}>
      <UserPlus /> Invite
    </Button>
  );

  return (
    <Page
      title="Members"
      description="Nobody gets in without an invitation. A change of role, or a removal, holds at once."
      actions={invite}
    >
      <Invitations />
      <Loaded query={members}>
        {({ items, total }) =>
          total === 0 ? (
            <EmptyState icon={Users} title="No members yet" />
          ) : (
            <Section title={counted(total, 'member')}>
              <Rows label="Members">
                {items.map((member) => (
                  <MemberRow key={member.id} member={member} />
                ))}
              </Rows>
            </Section>
          )
        }
      </Loaded>
      <MoreRows query={members} />
      {inviting && <Invite onClose={() => setInviting(false)} />}
    </Page>
  );
}

function MemberRow({ member }: { member: Member }) {
  const { id, name, email, role } = member;
  const [doing, setDoing] = useState<'change' | 'remove'>();
  const close = () => setDoing(undefined);
  const isMe = useMe()?.id === id;
  const mayChange = useMayHandOut()(role);

  return (
    <Row data-row tabIndex={-1} className="flex-wrap">
      <div className="min-w-0 flex-1 basis-40">
        <p className="flex items-center gap-2 font-medium">
          <bdi className="truncate">{name}</bdi>
          <Badge tone={role === 'owner' ? 'accent' : 'neutral'}>{capitalised(role)}</Badge>
          {isMe && <span className="font-normal text-ink-faint">you</span>}
        </p>
        <p className="mt-0.5 truncate text-ink-faint">{email}</p>
      </div>
      {mayChange && (
        <div className="flex gap-2">
          <Button aria-label={`Change role of ${name}`} onClick={() => setDoing('change')}>
            Change role
          </Button>
          <Button aria-label={`Remove ${name}`} onClick={() => setDoing('remove')}>
            Remove
          </Button>
        </div>
      )}
      {doing === 'change' && <ChangeRole member={member} onClose={close} />}
      {doing === 'remove' && (
        <ConfirmChange
          title={isMe ? 'Remove yourself?' : `Remove ${name}?`}
          confirmLabel="Remove member"
          done="The member is removed."
          change={() => request('DELETE', `/v1/members/${id}`)}
          onDismiss={close}
        >
          <p>
            The sessions of {email} end at once, and so do the API keys and invitations that they made. An
            agent that uses one of those keys stops working. Their decisions stay in the record.
          </p>
        </ConfirmChange>
      )}
    </Row>
  );
}

function ChangeRole({ member, onClose }: { member: Member; onClose: () => void }) {
  const submit = useSubmit(async (typed) => {
    await request('PATCH', `/v1/members/${member.id}`, { role: typed.text('role') });
    refresh();
    onClose();
  });
  return (
    <FormDialog title={`The role of ${member.name}`} verb="Change role" submit={submit} onClose={onClose}>
      <RoleField roles={RANKS} initial={member.role} />
      <p className="text-ink-soft">
        Keys that they made fall with a lower role. Below admin, their agent keys and invitations end.
      </p>
    </FormDialog>
  );
}
