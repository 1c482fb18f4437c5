import type { Change } from '../db/database.ts';

/** Wakes whoever waits on a tenant or a run. They then read what is new for themselves. */
export class Changes {
  readonly #listeners = new Map<string, Set<() => void>>();
  #closed = false;

  /** Set at shutdown, when every waiter should stop. */
  get closed(): boolean {
    return this.#closed;
  }

  /** How many are waiting on a tenant or a run. */
  get waiting(): number {
    return this.#listeners
      .entries()
      .reduce((sum, [topic, { size }]) => (topic === '*' ? sum : sum + size), 0);
  }

  /** `topic` is a tenant's id, a run's id, a `sessionTopic`, or `*` for every change. Returns the way to stop. */
  subscribe(topic: string, listener: () => void): () => void {
    const listeners = this.#listeners.get(topic) ?? new Set();
    this.#listeners.set(topic, listeners.add(listener));
    return () => {
      if (listeners.delete(listener) && listeners.size === 0) this.#listeners.delete(topic);
    };
  }

  /** Start watching before reading, and a change between the read and `next` is not missed. */
  watch(topic: string, signal?: AbortSignal): Watch {
    let changed = false;
    let wake: (() => void) | undefined;
    const onChange = () => {
      changed = true;
      wake?.();
    };
    const unsubscribe = this.subscribe(topic, onChange);
    signal?.addEventListener('abort', onChange);
    return {
      next: async (timeoutMs) => {
        if (!changed && !this.#closed) {
          const timer = setTimeout(() => wake?.(), timeoutMs);
          await new Promise<void>((resolve) => (wake = resolve));
          clearTimeout(timer);
        }
        const woken = changed;
        changed = false;
        return woken;
      },
      poke: onChange,
      stop: () => {
        unsubscribe();
        signal?.removeEventListener('abort', onChange);
        wake?.();
      },
    };
  }

  publish(topics: Change['topics']): void {
    if (topics.length === 0) return;
    for (const topic of topics === 'all' ? this.#listeners.keys() : [...topics, '*']) {
      for (const listener of this.#listeners.get(topic) ?? []) listener();
    }
  }

  close(): void {
    this.#closed = true;
    this.publish('all');
  }
}

export interface Watch {
  /** Resolves to whether something changed before the timeout. */
  next(timeoutMs: number): Promise<boolean>;
  /** Counts as a change. */
  poke: () => void;
  stop(): void;
}
