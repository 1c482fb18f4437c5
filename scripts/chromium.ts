import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

// The headless shell comes first: the full browser spends a second on each window's own interface.
const NAMES = [
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
];

/** `CHROMIUM_PATH`, or else the first on the PATH. Without either, Playwright uses its own. */
export function findChromium(): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return (
    process.env.CHROMIUM_PATH ||
    NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path))
  );
}

/** How tests and benchmarks launch it: with no traffic of its own. */
export const launchOptions = {
  executablePath: findChromium(),
  args: ['--disable-gpu', '--disable-quic'],
};
