import { LIMITS } from '#core/limits.ts';

export const object = (properties: object, more: object = {}) => ({ type: 'object', properties, ...more });
export const text = (more: object = {}) => ({ type: 'string', ...more });

const LOG_LINE = '2026-03-04T09:00:00Z INFO checkout finished in 212 ms for the basket of a guest';

/** What agents really send, one of each layout. All of it is made up. */
export const EXAMPLES = {
  email: {
    schema: object(
      {
        to: { type: 'array', items: text({ format: 'email' }), minItems: 1, description: 'Who receives it' },
        cc: { type: 'array', items: text({ format: 'email' }) },
        subject: text({ maxLength: 120 }),
        body: text({ description: 'Plain text' }),
        priority: text({ enum: ['low', 'normal', 'high'], default: 'normal' }),
        send_at: text({ title: 'Send at', format: 'date-time' }),
        thread_id: text({ title: 'Thread', 'x-hitl': 'readonly' }),
        track_opens: { type: 'boolean', 'x-hitl': 'advanced' },
        idempotency_key: text({ 'x-hitl': 'hidden' }),
      },
      { required: ['to', 'subject', 'body'] },
    ),
    args: {
      to: ['ada@example.com', 'accounts@example.com'],
      subject: 'Your refund for order 1001',
      body: 'Hello Ada,\n\nWe are sorry that your parcel arrived damaged. We have refunded the full amount to your card, and it should reach you within five working days. There is no need to send anything back.\n\nKind regards,\nExample Co Support',
      send_at: '2026-03-04T09:00:00+05:30',
      thread_id: 'thr_77',
      track_opens: false,
      idempotency_key: 'key-1',
      bcc: 'archive@example.net',
    },
  },
  shell: {
    schema: object({ command: text(), cwd: text(), timeout: { type: 'integer', default: 120 }, env: {} }),
    args: {
      command: `find . -name '*.log' -mtime +$((2*3*4)) -print0 | xargs -0 rm -f && echo "<b>done</b>" # \u202Egol.txt`,
      cwd: '/srv/app ',
      env: { CI: 'true', RETRIES: 3, PROXY: null, PREFIX: '' },
    },
  },
  sql: {
    schema: object({ query: text(), params: { type: 'array' }, dry_run: { type: 'boolean', default: true } }),
    args: {
      query:
        "UPDATE subscriptions\n   SET status = 'cancelled', ended_at = now()\n WHERE account_id = $1\n   AND price != $2\n   AND plan = $3;",
      params: [JSON.rawJSON('9007199254740993'), JSON.rawJSON('19.90'), '1'],
    },
  },
  file: {
    schema: object({ path: text(), content: text() }),
    args: {
      path: 'src/retry.go',
      content: Array.from(
        { length: 15 },
        (_, at) => `func retry${at}() error {\r\n\treturn backoff(${at})\r\n}\r\n`,
      ).join('\r\n'),
    },
  },
  nested: {
    schema: object({ service: text(), spec: { type: 'object' } }),
    args: {
      service: 'checkout',
      spec: {
        replicas: 4,
        strategy: { type: 'RollingUpdate', rollingUpdate: { maxSurge: '25%', maxUnavailable: 0 } },
        containers: [
          {
            name: 'app',
            image: 'registry.example/checkout:4.2.0',
            ports: [8080, 9090],
            limits: { cpu: '2' },
          },
          { name: 'proxy', image: 'registry.example/proxy:1.9', ports: [], limits: {} },
        ],
      },
    },
  },
  table: {
    schema: object({
      lines: {
        type: 'array',
        items: object({
          sku: text(),
          item: text(),
          quantity: { type: 'integer' },
          price: { type: 'number' },
        }),
      },
    }),
    args: {
      lines: [
        { sku: 'A-100', item: 'Brand workshop, two days', quantity: 1, price: JSON.rawJSON('3900.00') },
        { sku: 'B-220', item: 'Travel', quantity: 2, price: JSON.rawJSON('184.50') },
        { sku: 'C-7', item: 'Printed handbook', price: 12 },
      ],
    },
  },
  hugeText: {
    schema: object({ path: text(), content: text() }),
    args: { path: 'app.log', content: logOf(LIMITS.argumentBytes - 100) },
  },
  hugeList: {
    schema: object({
      users: { type: 'array', items: object({ id: { type: 'integer' }, email: text() }) },
      reason: text(),
    }),
    args: { users: usersOf(5000), reason: 'No sign-in for two years' },
  },
};

/** Lines of text that take about `bytes` as JSON. */
export function logOf(bytes: number): string {
  const lines = Math.floor(bytes / (LOG_LINE.length + 8));
  return Array.from({ length: lines }, (_, at) => `${String(at).padStart(5, '0')} ${LOG_LINE}\n`).join('');
}

export function usersOf(count: number) {
  return Array.from({ length: count }, (_, id) => ({
    id,
    email: `user${id}@example.com`,
    notify: id % 3 === 0,
  }));
}
