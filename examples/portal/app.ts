import { CountersignError, type Countersign } from 'countersign/sdk';
import { Hono } from 'hono';
import { csrf } from 'hono/csrf';
import { page } from './page.ts';

/** Each button names its action. Anything else is refused, and never taken for a yes. */
const ACTIONS = new Map<unknown, 'approve' | 'reject'>([
  ['yes', 'approve'],
  ['no', 'reject'],
]);

/** Stands in for your portal's own sign-in. */
const PERSON = 'demo.user@example.com';

/** The key stays in `countersign`, here on the backend. The browser sees only this app. */
export function createPortal({ approvals }: Countersign) {
  return new Hono()
    .use(csrf())
    .get('/', async (context) => {
      const { items } = await approvals.list({ view: 'mine' });
      return context.html(page(PERSON, items, context.req.query('changed') !== undefined));
    })
    .post('/requests/:id', async (context) => {
      const id = context.req.param('id');
      const form = await context.req.parseBody();
      const [action, revision] = [ACTIONS.get(form.button), Number(form.revision)];
      if (!action || !Number.isInteger(revision)) return context.text('Use one of the two buttons.', 400);

      try {
        await approvals.decide(id, { action, revision });
      } catch (error) {
        // Someone else decided or edited it first. That is news to show, not a failure.
        if (error instanceof CountersignError && error.problem?.status === 409)
          return context.redirect('/?changed', 303);
        throw error;
      }
      // Countersign records the key. Who pressed the button is known only here.
      console.log(JSON.stringify({ person: PERSON, action, approval: id, revision }));
      return context.redirect('/', 303);
    });
}
