import { afterAll, beforeAll, beforeEach } from 'vitest';
import { startTestServer, type TestServer } from '#server/testing/server.ts';
import { deskAt, type Desk } from './desk.ts';

/** A real server for the file, and a fresh desk at it in each test. */
export function useDesk() {
  const [server, desk] = [{} as TestServer, {} as Desk];
  beforeAll(async () => {
    Object.assign(server, await startTestServer());
  });
  beforeEach(() => {
    Object.assign(desk, deskAt(server));
  });
  afterAll(() => server.stop());
  return { server, desk };
}
