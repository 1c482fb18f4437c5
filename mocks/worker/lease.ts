const IDLE_MS = 500;
const ASK_AGAIN_MS = 50;

export interface Lease {
  /** Resolves once this tab has the resource. It keeps it at least until `release`. */
  acquire(): Promise<void>;
  release(): void;
  /** A tab that is out of sight may be frozen, and could then not be asked to hand over. */
  setVisible(visible: boolean): void;
}

interface Resource {
  open(): Promise<void>;
  /** Housekeeping, for a pause between uses. */
  tidy(): void;
  close(): void;
}

/**
 * Shares a resource that only one tab can have open. Opening is slow, so the holder keeps its Web Lock
 * between uses, until another tab asks for it or it falls idle out of sight.
 * It takes one user at a time.
 */
export function createLease(name: string, resource: Resource): Lease {
  const others = new BroadcastChannel(name);
  let unlock: (() => void) | undefined;
  let inUse = false;
  let wanted = false;
  let visible = true;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function handOver(): void {
    if (inUse || !unlock) return;
    try {
      resource.close();
    } finally {
      unlock();
      unlock = undefined;
    }
  }

  function rest(): void {
    if (wanted || !visible) handOver();
    else if (!inUse && unlock) resource.tidy();
  }

  others.onmessage = () => {
    wanted = true;
    handOver();
  };

  async function lock(): Promise<() => void> {
    const granted = Promise.withResolvers<() => void>();
    navigator.locks.request(name, () => new Promise<void>(granted.resolve)).catch(granted.reject);
    // Asked more than once, since the tab that hears it may not be the next holder.
    const ask = () => others.postMessage('wanted');
    const asking = setInterval(ask, ASK_AGAIN_MS);
    ask();
    return granted.promise.finally(() => clearInterval(asking));
  }

  return {
    async acquire() {
      inUse = true;
      if (unlock) return;
      const held = await lock();
      wanted = false;
      try {
        await resource.open();
        unlock = held;
      } catch (error) {
        held();
        throw error;
      }
    },
    release() {
      inUse = false;
      clearTimeout(timer);
      // Even when it is wanted, a timer lets the queries that follow in this task go first.
      timer = setTimeout(rest, wanted ? 0 : IDLE_MS);
    },
    setVisible(value) {
      visible = value;
      if (!visible) handOver();
    },
  };
}
