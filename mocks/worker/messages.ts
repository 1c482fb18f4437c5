/** From the page, first: how to start. */
export interface Start {
  kind: 'start';
  quiet: boolean;
  pending?: number;
}

/** From the page, with a port for the `Reply`. Any message on that port aborts the request. */
export interface Forwarded {
  kind: 'request';
  url: string;
  method: string;
  headers: [string, string][];
  body: ArrayBuffer | null;
}

export type ToWorker = Start | Forwarded;

export interface Reply {
  status: number;
  headers: [string, string][];
  body: ArrayBuffer | ReadableStream | null;
}

export interface Status {
  /** False when the data lives in this tab's memory. */
  persistent: boolean;
  clockOffsetMs: number;
}

/** `changed` follows a reset or a move of the clock, in any tab. */
export type FromWorker = { kind: 'ready' | 'changed'; status: Status } | { kind: 'failed'; reason: string };
