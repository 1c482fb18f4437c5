// Runs a command of this project with its dependencies installed, on a Node that is new enough.
// It is plain JavaScript with no dependencies, since it has to start on a fresh clone under an old Node.
import { spawn, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { nodeIsNewEnough, nodeNeeded } from '../bin/node-version.js';

const root = fileURLToPath(new URL('..', import.meta.url));
const options = { cwd: root, stdio: 'inherit', shell: process.platform === 'win32' };

const succeeds = (command, args) => spawnSync(command, args, options).status === 0;

function fail(message) {
  console.error(message);
  process.exit(1);
}

function putFirstOnPath(folder) {
  process.env.PATH = folder + delimiter + process.env.PATH;
}

function switchToPrivateNode(reason) {
  const prefix = join(root, '.cache', 'node-24');
  const sources = [
    {
      bin: 'bin',
      command: 'micromamba',
      args: ['create', '-qy', '-p', prefix, '-c', 'conda-forge', 'nodejs=24'],
    },
    { bin: 'node_modules/node/bin', command: 'npm', args: ['install', '--prefix', prefix, 'node@24'] },
  ];
  const works = ({ bin }) => spawnSync(join(prefix, bin, 'node'), ['--version']).status === 0;
  const install = (source) => {
    rmSync(prefix, { recursive: true, force: true });
    return succeeds(source.command, source.args) && works(source);
  };

  console.error(`${reason} Using a private Node 24 in .cache/.`);
  const source = sources.find(works) ?? sources.find(install);
  if (!source) fail('Node 24 could not be installed. Install it from https://nodejs.org and try again.');
  putFirstOnPath(join(prefix, source.bin));
}

function installDependencies() {
  // Our own stamp, since an install under an old Node can leave native packages out.
  const stamp = join(root, 'node_modules', '.installed-lock');
  const lock = createHash('sha256')
    .update(readFileSync(join(root, 'package-lock.json')))
    .digest('hex');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === lock) return;

  console.error('Installing the dependencies.');
  // Every native package brings its binary, so no install script, and no compiler, is needed.
  const flags = [
    '--no-save',
    '--include=dev',
    '--ignore-scripts',
    '--no-audit',
    '--no-fund',
    '--dry-run=false',
  ];
  if (!succeeds('npm', ['install', ...flags]))
    fail('The dependencies could not be installed. The cause is above.');
  writeFileSync(stamp, lock);
}

// Tests and benchmarks use `await using`, which came with Node 24.
const lacksDisposal =
  !globalThis.AsyncDisposableStack && process.argv.some((arg) => /^scripts.(test|bench)\.ts$/.test(arg));
if (!nodeIsNewEnough) switchToPrivateNode(nodeNeeded);
else if (lacksDisposal)
  switchToPrivateNode(`The tests and benchmarks need Node 24, and this is ${process.version}.`);
installDependencies();
putFirstOnPath(join(root, 'node_modules', '.bin'));

const [command, ...args] = process.argv.slice(2);
const child = spawn(command, args, options);
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => child.kill(signal));
child.on('error', (error) => fail(`${command} could not be started: ${error.message}`));
child.on('exit', (code) => process.exit(code ?? 1));
