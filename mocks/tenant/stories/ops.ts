import { WORKFLOW_GATE } from '#core/workflow.ts';
import { exampleCall } from '../catalog.ts';
import { seededRandom } from '../random.ts';
import { story, type Story } from './story.ts';

const random = seededRandom(23);

const STALE_CARTS = `FROM carts
WHERE status = 'abandoned'
  AND updated_at < now() - interval '90 days'
  AND id NOT IN (SELECT cart_id FROM orders);`;

const ALERT_RULES = `groups:
  - name: checkout
    rules:
      - alert: CheckoutErrors
        expr: rate(http_errors_total{service="checkout"}[5m]) > 0.02
        for: 10m
        labels:
          severity: page
        annotations:
          runbook: https://wiki.example.com/runbooks/checkout
`;

export const opsStories: Story[] = [
  // Its policy gives two hours, so it is about to expire.
  story(
    'ops-agent',
    106,
    {
      tool: 'db.execute',
      args: { database: 'shop-production', sql: `DELETE ${STALE_CARTS}`, in_transaction: true },
      reasoning_summary:
        'The carts table has grown to 41 GB and slows checkout. About 2.3 million carts were abandoned over 90 days ago, and no order refers to them.',
    },
    {
      otherwise: {
        tool: 'db.execute',
        args: { database: 'shop-production', sql: `SELECT count(*) ${STALE_CARTS}` },
        reasoning_summary: 'I will only count the rows, and delete nothing.',
      },
    },
  ),
  // Past half of its four hours, so it has escalated.
  story('ops-agent', 195, {
    tool: 'deploy.release',
    args: {
      service: 'checkout',
      version: 'v2.41.1',
      environment: 'production',
      rollout: { strategy: 'canary', percent: 10, timeout_seconds: 900 },
      pipeline_id: 'pl_8812',
    },
    reasoning_summary:
      'This fixes the retry that charged some cards twice. All checks passed, and it has run on staging since the morning.',
  }),
  story('ops-agent', 26, exampleCall('deploy.release', random)),
  story('ops-agent', 140, {
    tool: 'shell.run',
    args: {
      command: "find /var/backups/shop -name '*.dump' -mtime +30 -print -delete \\\n  && df -h /var/backups",
      host: 'db-2.example.com',
      timeout_seconds: 300,
    },
    reasoning_summary: 'The backup disk is 94% full. Dumps older than 30 days are also in cold storage.',
  }),
  story('ops-agent', 48, exampleCall('shell.run', random)),
  story('ops-agent', 75, {
    tool: 'write_file',
    args: { path: 'monitoring/alerts/checkout.yml', content: ALERT_RULES },
    reasoning_summary: "Nobody was paged for Monday's checkout errors. This rule would have caught them.",
  }),
  story('ops-agent', 230, {
    tool: WORKFLOW_GATE,
    args: {
      step: 'Fail over the search cluster',
      window: 'Tonight, 02:00 to 02:30 UTC',
      checks: ['The replica has caught up', 'The rollback was rehearsed', 'The status page is drafted'],
    },
    reasoning_summary: 'The runbook asks for a sign-off before any failover.',
  }),
];
