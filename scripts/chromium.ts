import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const FULL_BROWSERS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

function firstOnPath(names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find((path) => existsSync(path));
}

/** `CHROMIUM_PATH`, or else one on the PATH. Without either, Playwright uses its own. */
export function findChromium(): string | undefined {
  // The headless shell comes first: a full browser spends a second on each window's own interface.
  return process.env.CHROMIUM_PATH || firstOnPath(['chromium-headless-shell', ...FULL_BROWSERS]);
}

/** For a test of site settings, which the headless shell lacks. */
export const fullChromium = firstOnPath(FULL_BROWSERS);

/** How tests and benchmarks launch it: with no traffic of its own. */
export const launchOptions = {
  executablePath: findChromium(),
  args: ['--disable-gpu', '--disable-quic'],
};
