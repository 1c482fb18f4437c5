import { writeSync } from 'node:fs';
import { Command } from 'commander';
import { formatBytes, LIMITS } from '#core/limits.ts';
import { SECOND } from '#core/time.ts';
import { readUpTo } from './read-up-to.ts';
import { waitOption } from './wait-option.ts';

/** Claude Code runs the tool after a timeout, and after any other failing exit code than this. */
const BLOCK = 2;
/** Past the wait, for claiming a call that was approved at the last moment. */
const GRACE_SECONDS = 5;

function block(reason: unknown): never {
  writeSync(process.stderr.fd, `Countersign did not let this call run. ${String(reason)}\n`);
  process.exit(BLOCK);
}

export const hookCommand = new Command('hook')
  .description("Gate Claude Code's tools, as its PreToolUse hook")
  .option('--agent <name>', 'the name that reviewers and policies know it by', 'claude-code')
  .addOption(waitOption())
  .exitOverride(({ exitCode }) => process.exit(exitCode && BLOCK))
  .action(async ({ agent, wait }: { agent: string; wait: number }) => {
    for (const event of ['uncaughtException', 'SIGINT', 'SIGTERM', 'SIGHUP']) process.on(event, block);
    const watchdog = setTimeout(block, (wait + GRACE_SECONDS) * SECOND, 'No answer came in time.');
    try {
      const input = await readUpTo(process.stdin, LIMITS.requestBytes);
      if (input.size > LIMITS.requestBytes)
        block(`It is larger than the limit of ${formatBytes(LIMITS.requestBytes)}.`);
      const { answerHook } = await import('#sdk/hook.ts');
      const { explain } = await import('#sdk/flow/pass-within.ts');
      const answer = await answerHook(await input.text(), { agent, waitSeconds: wait }).catch(
        (error: unknown) => ({ permissionDecision: 'deny', permissionDecisionReason: explain(error) }),
      );
      if (answer)
        console.log(JSON.stringify({ hookSpecificOutput: { hookEventName: 'PreToolUse', ...answer } }));
      clearTimeout(watchdog);
    } catch (error) {
      block(error);
    }
  });
