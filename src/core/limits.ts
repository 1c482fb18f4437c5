const KiB = 1024;
const MiB = 1024 * KiB;

export const LIMITS = {
  argumentBytes: MiB,
  schemaBytes: 256 * KiB,
  requestBytes: 8 * MiB,
  configBytes: 2 * MiB,
  configTokens: 250_000,
  nesting: 64,
  callsPerTurn: 200,
  bulkIds: 200,
  pageSize: 200,
  holdSeconds: 30,
  waitSeconds: 60,
  nameLength: 256,
  textLength: 20_000,
} as const;

export function formatBytes(bytes: number): string {
  if (bytes < KiB) return `${bytes} B`;
  const [size, unit] = bytes < MiB ? [bytes / KiB, 'KiB'] : [bytes / MiB, 'MiB'];
  return `${Number(size.toFixed(1))} ${unit}`;
}
