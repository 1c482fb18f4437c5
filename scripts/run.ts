import { spawnSync } from 'node:child_process';

export function succeeds(command: string, ...args: string[]): boolean {
  console.log(`\n> ${[command, ...args].join(' ')}`);
  return spawnSync(command, args, { stdio: 'inherit', shell: process.platform === 'win32' }).status === 0;
}

/** Ends this process if the command fails. */
export function run(command: string, ...args: string[]): void {
  if (!succeeds(command, ...args)) process.exit(1);
}
