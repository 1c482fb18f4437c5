import { defineConfig } from '@playwright/test';
import { launchOptions } from './scripts/chromium.ts';

const port = Number(process.env.E2E_PORT ?? 4310);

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
  projects: [{ name: 'embedded', use: { baseURL: `http://localhost:${port}` } }],
  webServer: [
    {
      command: `npx vite build --logLevel warn && npx vite preview --port ${port} --strictPort --bypass-lock`,
      port,
      reuseExistingServer: false,
      timeout: 180_000,
    },
  ],
});
