import { destination, pino, stdTimeFunctions, type DestinationStream, type Logger } from 'pino';

/** A driver's error can carry a whole row or query, so only these fields are kept. */
function describeError(error: unknown) {
  if (!(error instanceof Error)) return { message: String(error) };
  const { name, message, code, stack } = error as NodeJS.ErrnoException;
  return { name, message, code, stack };
}

/** JSON lines on standard error. Nothing may log a body, a header, a query string or a URL. */
export function createLog(level: string, stream: DestinationStream = destination(2)): Logger {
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
