import { defineConfig } from '@playwright/test';
import { launchOptions } from './scripts/chromium.ts';

const port = Number(process.env.E2E_PORT ?? 4310);
const TEST_NAMES_ARE_LOOPBACK = ['--host-resolver-rules=MAP *.test 127.0.0.1', '--no-proxy-server'];
const build = 'npx vite build --logLevel warn';

export default defineConfig({
  testDir: 'e2e',
  fullyParallel: true,
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  // Generous, so that a busy machine slows the suite but never fails it.
  timeout: 90_000,
  expect: { timeout: 20_000 },
  use: { launchOptions, viewport: { width: 1360, height: 860 }, screenshot: 'only-on-failure' },
  projects: [
    { name: 'embedded', testIgnore: 'e2e/server/*', use: { baseURL: `http://localhost:${port}` } },
    {
      name: 'server',
      testMatch: ['e2e/server/*.spec.ts', 'deciding.spec.ts', 'governance.spec.ts'],
      use: { launchOptions: { ...launchOptions, args: [...launchOptions.args, ...TEST_NAMES_ARE_LOOPBACK] } },
    },
  ],
  webServer: [
    {
      command: `${build} && ${build} --mode console && npx vite preview --port ${port} --strictPort --bypass-lock`,
      port,
      reuseExistingServer: false,
      timeout: 180_000,
    },
  ],
});
