import { expect } from 'vitest';

/** `expect`, asked again until it holds. The limit is generous, so that a busy machine never fails it. */
export const eventually = <T>(read: () => T) => expect.poll(() => read(), { interval: 15, timeout: 30_000 });
