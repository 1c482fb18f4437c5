import { spawn } from 'cross-spawn';
import { SECOND } from '#core/time.ts';
import { onLines, textOf, type OpenUpstream } from './messages.ts';

const PATIENCE_MS = 2 * SECOND;

/** An MCP server that the proxy starts, and talks to over stdio. */
export function commandUpstream(command: string, args: string[]): OpenUpstream {
  return (events) => {
    // The server has no use for the key that asks for its own approvals.
    const { COUNTERSIGN_API_KEY: _key, ...env } = process.env;
    const child = spawn(command, args, { env, stdio: ['pipe', 'pipe', 'inherit'] });
    const gone = Promise.withResolvers<void>();
    onLines(child.stdout, (line) => events.message(line));
    // A broken pipe is followed by the exit, which says more.
    child.stdin.on('error', () => {});
    child.on('exit', () => gone.resolve());
    child.on('error', (error) => {
      gone.resolve();
      events.ended(new Error(`The MCP server could not be started: ${error.message}.`));
    });
    child.on('close', (code, signal) =>
      events.ended(
        code === 0 ? undefined : new Error(`The MCP server ended with ${signal ?? `code ${code}`}.`),
      ),
    );

    return {
      send: (message) => void child.stdin.write(`${textOf(message)}\n`),
      async close() {
        child.stdin.end();
        const timers = (['SIGTERM', 'SIGKILL'] as const).map((signal, at) =>
          setTimeout(() => child.kill(signal), PATIENCE_MS * (at + 1)),
        );
        await gone.promise;
        timers.forEach(clearTimeout);
        // Whatever the server has started may still hold the pipe.
        setImmediate(() => child.stdout.destroy());
      },
    };
  };
}
