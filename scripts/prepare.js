// npm runs `prepare` to pack this folder or to install it from git, and then the package must be built.
// It also runs it after a plain `npm install` in here, which needs no build.
import { spawnSync } from 'node:child_process';
import { realpathSync } from 'node:fs';
import { relative } from 'node:path';

const { INIT_CWD = '.', npm_command, npm_config_global, _PACOTE_NO_PREPARE_: inGitInstall } = process.env;
const startedHere = !relative('.', realpathSync(INIT_CWD)).startsWith('..');
const shipping = ['pack', 'publish', 'link'].includes(npm_command) || npm_config_global === 'true';

if (inGitInstall && npm_config_global === 'true') {
  // The npm that prepares the clone inherits --global, and overwrites what the outer one is installing.
  console.error(
    'npm cannot install this globally straight from git. Run `npm pack <the git URL>`, and install that tarball.',
  );
  process.exitCode = 1;
} else if (shipping || !startedHere) {
  // The npm that installs the build's tools must not take over where the outer one installs to.
  const outer = /^npm_config_(global|prefix|location|omit|only|production)$/i;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !outer.test(name)));
  // Standard output is left to npm, which prints the tarball's name there.
  const build = spawnSync(process.execPath, ['scripts/launch.js', 'node', 'scripts/package.ts'], {
    env,
    stdio: ['ignore', 2, 2],
  });
  process.exitCode = build.status ?? 1;
}
