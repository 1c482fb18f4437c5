import { create } from 'zustand';
import type { Me } from '#api/tenants/routes.ts';
import type { LoggedEvent } from '#core/event.ts';
import { parseJson } from '#core/json/parse.ts';
import { readEventStream, type StreamNews } from './event-stream.ts';
import { refresh } from './refresh.ts';
import { shareBetweenTabs } from './shared-stream.ts';

export const useOffline = create(() => false);

const listeners = new Set<(event: LoggedEvent) => void>();

/** Returns the way to stop listening. */
export function onEvent(listener: (event: LoggedEvent) => void): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** Keeps every query current until `stop`. */
export function followLive({ host, tenant_id }: Pick<Me, 'host' | 'tenant_id'>, stop: AbortSignal): void {
  let cursor: number | undefined;
  let arrived: LoggedEvent[] = [];

  function take(news: StreamNews) {
    if (news.kind === 'lost' || news.kind === 'open') useOffline.setState(news.kind === 'lost');
    if (news.kind === 'open' || news.kind === 'refused') refresh();
    if (news.kind !== 'event') return;

    const event = parseJson(news.data) as LoggedEvent;
    cursor = event.seq;
    for (const listener of listeners) listener(event);
    if (arrived.push(event) > 1) return;
    setTimeout(() => {
      refresh(arrived);
      arrived = [];
    });
  }

  const read = (tell: typeof take, signal: AbortSignal) => readEventStream(() => cursor, tell, signal);
  // The embedded backend takes no connection, and each tab may have its own.
  void (host === 'server' ? shareBetweenTabs(`countersign-events-${tenant_id}`, read) : read)(take, stop);
}
