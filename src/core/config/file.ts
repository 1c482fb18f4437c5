import { CountersignError } from '../answer.ts';
import { formatBytes, LIMITS } from '../limits.ts';
import type { Finding } from './finding.ts';

export const TOO_LARGE = `The config is larger than the limit of ${formatBytes(LIMITS.configBytes)}. Split it.`;

/** The text of a config file. Throws where it is too large, or is not UTF-8. */
export async function decodeConfig(file: Pick<Blob, 'size' | 'arrayBuffer'>): Promise<string> {
  if (file.size > LIMITS.configBytes) throw new Error(TOO_LARGE);
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new Error('The file is not UTF-8 text. Save it as UTF-8.');
  }
}

/** The findings with which the backend refused a config. Any other error is thrown again. */
export function configErrorsOf(error: unknown): Finding[] {
  if (!(error instanceof CountersignError) || error.code !== 'INVALID_CONFIG') throw error;
  return error.problem?.errors as Finding[];
}
