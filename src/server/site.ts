import type { Logger } from 'pino';
import type { Backend } from '#api/backend.ts';
import type { Metrics } from './metrics.ts';
import type { Settings } from './settings.ts';

/** What the parts of a running server share. */
export interface Site {
  backend: Backend;
  settings: Settings;
  /** The origin that links point to. It is never taken from a request, where anyone could set it. */
  url: string;
  /** Signs cookies. */
  secret: string;
  log: Logger;
  metrics: Metrics;
}
