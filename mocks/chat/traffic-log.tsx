import { ArrowDownLeft, ArrowUpRight } from 'lucide-react';
import { readableJson } from '#console/arguments/wording.ts';
import type { Json } from '#core/json/value.ts';
import type { Traffic } from './use-session-socket.ts';

export function TrafficLog({ traffic }: { traffic: Traffic[] }) {
  return (
    <aside aria-labelledby="traffic" className="w-80 shrink-0 overflow-y-auto border-l p-4 max-lg:hidden">
      <h2 id="traffic" className="font-semibold">
        On the session WebSocket
      </h2>
      {traffic.length === 0 && <p className="mt-2 text-ink-faint">Its messages appear here as they pass.</p>}
      <ol className="mt-2 flex flex-col gap-0.5">
        {traffic.map(({ direction, message }, at) => {
          const Arrow = direction === 'sent' ? ArrowUpRight : ArrowDownLeft;
          return (
            <li key={at}>
              <details>
                <summary className="-mx-2 flex h-7 cursor-pointer items-center gap-2 rounded-md px-2 hover:bg-hover">
                  <Arrow className="text-ink-faint" />
                  <span className="flex-1 font-mono text-xs">{message.type}</span>
                  <span className="text-xs text-ink-faint">{direction}</span>
                </summary>
                <pre className="my-1 rounded-md bg-sunken p-2 font-mono text-xs wrap-anywhere whitespace-pre-wrap">
                  {readableJson(message as unknown as Json)}
                </pre>
              </details>
            </li>
          );
        })}
      </ol>
    </aside>
  );
}
