import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { expect, test } from '@playwright/test';
import manifest from '#package.json' with { type: 'json' };
import { startTestServer } from '#server/testing/server.ts';
import { button, row } from '../support/console.ts';

const run = (command: string, args: string[], options = {}) =>
  execFileSync(command, args, { encoding: 'utf8', ...options });

/** Unpacks the package as npm would. Its declared dependencies, and no others, are linked in place of a download. */
function install(project: string): string {
  run('node', ['scripts/build-lib.ts']);
  const tarball = run('npm', ['pack', '--ignore-scripts', '--silent', '--pack-destination', project]).trim();
  run('tar', ['-xzf', tarball], { cwd: project });
  for (const name of [...Object.keys(manifest.dependencies), '@types/node']) {
    const link = join(project, 'node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(resolve('node_modules', name), link);
  }
  renameSync(join(project, 'package'), join(project, 'node_modules/countersign'));
  return join(project, 'node_modules/countersign', manifest.bin.countersign);
}

test('the packed package serves the console and the demo, and its SDK has types', async ({ page }) => {
  test.slow();
  await using cleanUp = new AsyncDisposableStack();
  const project = cleanUp.adopt(mkdtempSync(join(tmpdir(), 'countersign-')), (path) =>
    rmSync(path, { recursive: true }),
  );
  const bin = install(project);

  const server = cleanUp.adopt(await startTestServer({ command: [bin] }), ({ stop }) => stop());
  const ada = ['--email', 'ada@example.com', '--role', 'admin', '--data', server.data];
  run('node', [bin, 'users', 'add', ...ada], {
    input: 'a long password\n',
    env: { ...process.env, DATABASE_URL: '' },
  });
  await server.must('admin', 'PUT', '/v1/tools/pay', {
    hitl_requirement: 'mandatory',
    input_schema: { required: ['to'] },
  });
  const { id } = await server.pause();
  expect((await server.must('admin', 'GET', `/v1/approvals/${id}`)).args_errors).toMatchObject([
    { path: '/to' },
  ]);
  await page.goto(server.url);
  await page.getByLabel('Email').fill('ada@example.com');
  await page.getByLabel('Password').fill('a long password');
  await button(page, 'Sign in').click();
  await expect(row(page, id)).toBeVisible();

  const demo = cleanUp.adopt(spawn('node', [bin, 'demo', '--port', '0']), (child) => void child.kill());
  await page.goto(/http\S+/.exec(String(await once(demo.stdout, 'data')))[0]);
  await expect(row(page).first()).toBeVisible();

  const program = `import { verifyWebhook } from 'countersign/sdk';
    // @ts-expect-error -- without types, anything would pass
    export const wrong = (): number => verifyWebhook('', {}, '').data;
    console.log(typeof verifyWebhook);`;
  writeFileSync(join(project, 'agent.mts'), program);
  run('tsc', ['--noEmit', '--strict', '--skipLibCheck', '--module', 'nodenext', 'agent.mts'], {
    cwd: project,
  });
  expect(run('node', ['agent.mts'], { cwd: project })).toBe('function\n');
});
