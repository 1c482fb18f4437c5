// npm run example portal
import { serve } from '@hono/node-server';
import { Countersign } from 'countersign/sdk';
import { createPortal } from './portal/app.ts';

async function demoBackend(): Promise<Countersign> {
  const [{ mockCountersign }, { setupServer }] = await Promise.all([
    import('countersign/msw'),
    import('msw/node'),
  ]);
  const demo = await mockCountersign({ pending: 5 });
  setupServer(...demo.handlers).listen();
  return demo.client('manager');
}

// With COUNTERSIGN_URL and a reviewer's COUNTERSIGN_API_KEY set, it shows that server's requests.
const { fetch } = createPortal(process.env.COUNTERSIGN_URL ? new Countersign() : await demoBackend());
serve({ fetch, hostname: '127.0.0.1', port: Number(process.env.PORT ?? 4200) }, ({ port }) =>
  console.log(`The portal is at http://127.0.0.1:${port}`),
);
