/** From the page, first: how to start. */
export interface Start {
  kind: 'start';
  quiet: boolean;
  pending?: number;
}

/** From the page, with a port for the `Reply`. Any message on that port aborts the request. A socket's carries its frames. */
export interface Forwarded {
  kind: 'request' | 'socket';
  url: string;
  method: string;
  headers: [string, string][];
  body: ArrayBuffer | null;
}

export type ToWorker = Start | Forwarded | { kind: 'visibility'; visible: boolean };

export interface Reply {
  status: number;
  headers: [string, string][];
  body: ArrayBuffer | ReadableStream | null;
}

export interface Status {
  /** False when the data lives in this tab's memory. */
  persistent: boolean;
  clockOffsetMs: number;
  /** Changes with every reset. */
  generation: string | undefined;
}

/** A status comes once the backend is up, and after each reset or move of the clock in any tab. */
export type FromWorker = { kind: 'status'; status: Status } | { kind: 'failed'; reason: string };
