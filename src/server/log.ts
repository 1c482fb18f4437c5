import { destination, pino, stdTimeFunctions, type DestinationStream, type Logger } from 'pino';

/** A driver's error can carry a whole row or query, so only these fields are kept. */
function describeError(error: unknown) {
  if (!(error instanceof Error)) return { message: String(error) };
  const { name, message, code, stack } = error as NodeJS.ErrnoException;
  return { name, message, code, stack };
}

const MAX_UNWRITTEN_BYTES = 4_000_000;

/** A log that nobody reads, or whose disk is full, loses lines. It never stops the server. */
function standardError(): DestinationStream {
  return destination({ dest: 2, sync: false, maxLength: MAX_UNWRITTEN_BYTES }).on('error', () => {});
}

/** JSON lines on standard error. Nothing may log a body, a header, a query string or a URL. */
export function createLog(level: string, stream: DestinationStream = standardError()): Logger {
  return pino(
    {
      level,
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: describeError },
    },
    stream,
  );
}
