import type { BrowserContext, Page } from '@playwright/test';
import type { Persona } from '#mocks/host/personas.ts';
import type { Server } from './server-host.ts';

export interface RawRequest {
  method: string;
  path: string;
  headers: Record<string, string>;
  body?: string;
}

export interface RawAnswer {
  status: number;
  headers: Record<string, string>;
  text: string;
}

/** All that differs between the embedded backend and a server, for one test with a tenant of its own. */
export interface Host {
  send(as: Persona, request: RawRequest): Promise<RawAnswer>;
  /** Opens the console at `path` in `page`, as that person. */
  open(page: Page, path: string, as: Persona): Promise<void>;
  advance(minutes: number): Promise<void>;
}

export interface HostSetup {
  context: BrowserContext;
  page: Page;
  baseURL: string;
  /** In the `server` project. */
  server?: Server;
  /** `blank` has no tools, policies or history. */
  tenant: 'blank' | 'demo';
}
