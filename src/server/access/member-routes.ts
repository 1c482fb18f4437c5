import * as z from 'zod';
import { countOf, toPage } from '#api/db/paging.ts';
import { route } from '#api/http/route.ts';
import { invitationSchema, memberSchema, type Invitation, type Member } from '#core/access.ts';
import { pageOf, pageQuery } from '#core/fields.ts';
import { isoTime } from '#core/time.ts';
import type { Site } from '../site.ts';
import type { InvitationRow, MemberRow } from '../tables.ts';
import { writeAccess } from './authority.ts';
import { invitationsOf, invite, revokeInvitation } from './invitations.ts';
import { changeMember, emailField, membersOf } from './members.ts';

const { role } = memberSchema.shape;

function toMember({ id, email, name, role, created_at }: MemberRow): Member {
  return { id, email, name, role, created_at: isoTime(created_at) };
}

function toInvitation({ id, email, role, created_by_name, expires_at }: InvitationRow): Invitation {
  return { id, email: email ?? '', role, created_by_name, expires_at: isoTime(expires_at) };
}

export const memberRoutes = (site: Site) => [
  route({
    method: 'get',
    path: '/v1/members',
    summary: 'List the members, by email',
    access: 'admin',
    query: pageQuery,
    response: pageOf(memberSchema),
    async handle({ backend, principal, query: { limit, cursor = '' } }) {
      const members = membersOf(backend, principal.tenant_id);
      const rows = await members
        .selectAll()
        .where('email', '>', cursor)
        .orderBy('email')
        .limit(limit + 1)
        .execute();
      return toPage(rows, limit, await countOf(members), (row) => row.email, toMember);
    },
  }),

  route({
    method: 'patch',
    path: '/v1/members/:id',
    summary: "Change a member's role. Keys that they made fall with it",
    access: 'admin',
    body: z.strictObject({ role }),
    response: memberSchema,
    handle: (call) =>
      writeAccess(call, (tx) => changeMember(tx, call.principal, call.params.id, call.body.role)).then(
        toMember,
      ),
  }),

  route({
    method: 'delete',
    path: '/v1/members/:id',
    summary: 'Remove a member, with their sessions, keys and invitations',
    access: 'admin',
    response: memberSchema,
    handle: (call) =>
      writeAccess(call, (tx) => changeMember(tx, call.principal, call.params.id, null)).then(toMember),
  }),

  route({
    method: 'get',
    path: '/v1/invitations',
    summary: 'List the open invitations, oldest first',
    access: 'admin',
    query: pageQuery,
    response: pageOf(invitationSchema),
    async handle({ backend, principal, query: { limit, cursor = '' } }) {
      const open = invitationsOf(backend.db, principal.tenant_id).where('expires_at', '>', backend.now());
      const rows = await open
        .selectAll()
        .where('id', '>', cursor)
        .orderBy('id')
        .limit(limit + 1)
        .execute();
      return toPage(rows, limit, await countOf(open), (row) => row.id, toInvitation);
    },
  }),

  route({
    method: 'post',
    path: '/v1/invitations',
    summary: 'Invite someone. Only this answer shows the link',
    access: 'admin',
    body: z.strictObject({ email: emailField, role }),
    response: invitationSchema.extend({ link: z.string() }),
    status: 201,
    async handle(call) {
      const { row, path } = await writeAccess(call, (tx) => invite(tx, call.principal, call.body));
      return { ...toInvitation(row), link: site.url + path };
    },
  }),

  route({
    method: 'delete',
    path: '/v1/invitations/:id',
    summary: 'Withdraw an invitation',
    access: 'admin',
    response: invitationSchema,
    handle: (call) =>
      writeAccess(call, (tx) => revokeInvitation(tx, call.principal, call.params.id)).then(toInvitation),
  }),
];
