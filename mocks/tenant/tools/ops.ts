import { ADVANCED, count, flag, HIDDEN, object, oneOf, READONLY, text, type DemoTool } from './demo-tool.ts';

const SERVICES = ['checkout', 'search', 'catalog', 'billing', 'notifications'];

const CHORES = [
  ['kubectl -n shop rollout restart deployment/search', 'Search pods have leaked memory since the reindex.'],
  ['journalctl --vacuum-time=7d', 'The disk is 91% full, and most of that is old logs.'],
  ['redis-cli --scan --pattern "cart:tmp:*" | xargs -r redis-cli unlink', 'Stale carts fill the cache.'],
  ['certbot renew --cert-name shop.example.com', 'The certificate expires in nine days.'],
] as const;

export const opsTools = {
  'deploy.release': {
    display_name: 'Deploy service',
    hitl_requirement: 'default_on',
    risk: 'high',
    input_schema: object(
      {
        service: text('Service', READONLY),
        version: text('Version', { pattern: '^v\\d+\\.\\d+\\.\\d+$' }),
        environment: oneOf('Environment', ['staging', 'production']),
      },
      {
        rollout: {
          title: 'Rollout',
          ...object(
            {
              strategy: oneOf('Strategy', ['canary', 'rolling']),
              percent: count('First step (%)', { maximum: 100 }),
            },
            { timeout_seconds: count('Timeout (s)', { default: 600, ...ADVANCED }) },
          ),
        },
        pipeline_id: text('Pipeline', HIDDEN),
      },
    ),
    output: { state: 'healthy', replicas: 6 },
    example: (random) => ({
      args: {
        service: random.pick(SERVICES),
        version: `v2.${random.int(10, 40)}.${random.int(0, 6)}`,
        environment: 'production',
        rollout: { strategy: 'canary', percent: random.pick([5, 10, 25]) },
        pipeline_id: `pl_${random.int(1000, 9999)}`,
      },
      reasoning_summary: 'All checks passed, and it has run on staging for two hours without errors.',
    }),
  },

  'shell.run': {
    display_name: 'Run shell command',
    hitl_requirement: 'default_on',
    risk: 'high',
    input_schema: object(
      { command: text('Command'), host: text('Host', READONLY) },
      { timeout_seconds: count('Timeout (s)', { default: 60, ...ADVANCED }) },
    ),
    output: { exit_code: 0, stderr: '' },
    example(random) {
      const [command, reasoning_summary] = random.pick(CHORES);
      return { args: { command, host: `app-${random.int(1, 12)}.example.com` }, reasoning_summary };
    },
  },

  'db.execute': {
    display_name: 'Run SQL',
    hitl_requirement: 'mandatory',
    risk: 'critical',
    input_schema: object(
      { database: text('Database', READONLY), sql: text('Statement') },
      { in_transaction: flag('In a transaction', { default: true, ...ADVANCED }) },
    ),
    output: { state: 'committed' },
  },

  write_file: {
    display_name: 'Write file',
    source: 'mcp',
    source_slug: 'repo',
    risk: 'medium',
    input_schema: object({ path: text('Path'), content: text('Content') }),
    output: { written: true },
  },
} satisfies Record<string, DemoTool>;
