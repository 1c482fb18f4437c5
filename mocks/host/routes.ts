import * as z from 'zod';
import { route } from '#api/http/route.ts';
import { timeField } from '#core/fields.ts';
import { DAY, isoTime, MINUTE } from '#core/time.ts';

const MAX_ADVANCE_MINUTES = (10 * 365 * DAY) / MINUTE;
const MAX_PENDING = 200_000;

export interface DemoControls {
  advance(milliseconds: number): Promise<void>;
  reset(pending?: number): Promise<void>;
}

const nowSchema = z.object({ now: timeField });

export const demoRoutes = (controls: DemoControls) => [
  route({
    method: 'post',
    path: '/v1/demo/clock',
    summary: "Move the demo's clock on",
    access: 'anyone',
    body: z.strictObject({ advance_minutes: z.number().min(0).max(MAX_ADVANCE_MINUTES) }),
    response: nowSchema,
    async handle({ backend, body }) {
      await controls.advance(Math.round(body.advance_minutes * MINUTE));
      return { now: isoTime(backend.now()) };
    },
  }),

  route({
    method: 'post',
    path: '/v1/demo/reset',
    summary: 'Start afresh: with the demo tenant, or with exactly `pending` approvals',
    access: 'anyone',
    body: z.strictObject({ pending: z.int().min(0).max(MAX_PENDING).optional() }),
    response: nowSchema,
    async handle({ backend, body }) {
      await controls.reset(body.pending);
      return { now: isoTime(backend.now()) };
    },
  }),
];
