import { existsSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { findChromium } from './chromium.ts';
import { succeeds } from './run.ts';

const hasChromium = () => existsSync(findChromium() ?? chromium.executablePath());

function installFromDebian(): boolean {
  if (process.getuid?.() !== 0 || !existsSync('/etc/debian_version')) return false;
  return (
    succeeds('apt-get', 'update', '-qq') && succeeds('apt-get', 'install', '-qqy', 'chromium-headless-shell')
  );
}

/** Installs Chromium where it is missing and that is possible. Otherwise says what is needed, and ends. */
export function ensureChromium(): void {
  if (hasChromium()) return;
  const setting = process.env.CHROMIUM_PATH;
  if (!setting && installFromDebian() && hasChromium()) return;
  if (!setting && succeeds('playwright', 'install', 'chromium') && hasChromium()) return;

  console.error(
    setting
      ? `CHROMIUM_PATH is ${setting}, and there is no such file.`
      : 'This needs Chromium, which could not be installed. Put chromium or google-chrome on the PATH, or set CHROMIUM_PATH.',
  );
  process.exit(1);
}
