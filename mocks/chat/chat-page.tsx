import { clsx } from 'clsx';
import { MessagesSquare } from 'lucide-react';
import { useEffect } from 'react';
import { Link } from 'react-router';
import { useStore } from 'zustand';
import { approvalPath } from '#console/data/approvals.ts';
import { ApprovalCard } from '#console/features/card/approval-card.tsx';
import { Button } from '#console/ui/button.tsx';
import { EmptyState } from '#console/ui/states.tsx';
import { backendStatus } from '../page/backend.ts';
import { ask, carryOn, REQUESTS, startAfresh, useConversation, type Line } from './conversation.ts';
import { TrafficLog } from './traffic-log.tsx';
import { useSessionSocket } from './use-session-socket.ts';

export function ChatPage() {
  const generation = useStore(backendStatus, (status) => status?.generation);
  const conversation = useConversation();
  const isCurrent = conversation.generation === generation;
  useEffect(() => (isCurrent ? carryOn() : startAfresh(generation)), [isCurrent, generation]);
  return isCurrent && <Chat key={conversation.session} />;
}

/** A card arrives a moment after its message, so this follows the size and not the lines. */
function keepEndInView(content: HTMLDivElement) {
  const observer = new ResizeObserver(() => content.scrollIntoView({ block: 'end' }));
  observer.observe(content);
  return () => observer.disconnect();
}

function Chat() {
  const { session, lines, runId } = useConversation();
  const { pending, traffic, send } = useSessionSocket(session);
  const waiting = pending[0]?.approval_id;

  return (
    <div className="flex min-h-0 min-w-0 flex-1 flex-col">
      <header className="flex min-h-12 items-center justify-between gap-2 border-b px-4 md:px-6">
        <h1 className="text-base font-semibold">Chat demo</h1>
        <Button disabled={lines.length === 0 || runId !== undefined} onClick={() => startAfresh()}>
          New conversation
        </Button>
      </header>
      <div className="flex min-h-0 flex-1">
        <div className="flex min-w-0 flex-1 flex-col">
          <div className="relative flex min-h-0 flex-1 flex-col overflow-y-auto">
            {lines.length === 0 && (
              <EmptyState icon={MessagesSquare} title="Approve without leaving the chat">
                Ask this scripted agent for something. When its call needs approval, the card from the inbox
                appears in the conversation.
              </EmptyState>
            )}
            <div ref={keepEndInView} className="mx-auto flex w-full max-w-3xl flex-col gap-3 p-4 md:px-6">
              <div role="log" aria-label="Conversation" className="flex flex-col gap-3">
                {lines.map((line, at) => (
                  <Bubble key={at} {...line} />
                ))}
              </div>
              {waiting && (
                <div className="flex max-h-[70dvh] flex-col rounded-lg border border-line-strong bg-raised">
                  <ApprovalCard key={waiting} id={waiting} send={send} takesFocus />
                </div>
              )}
            </div>
          </div>
          {!waiting && (
            <div
              role="group"
              aria-label="Ask the agent"
              className="flex flex-wrap justify-center gap-2 border-t p-3"
            >
              {(Object.keys(REQUESTS) as (keyof typeof REQUESTS)[]).map((text) => (
                <Button key={text} disabled={runId !== undefined} onClick={() => ask(text)}>
                  {text}
                </Button>
              ))}
            </div>
          )}
        </div>
        <TrafficLog traffic={traffic} />
      </div>
    </div>
  );
}

function Bubble({ from, text, approvalId }: Line) {
  const look = from === 'you' ? 'self-end bg-accent-soft' : 'self-start bg-sunken';
  return (
    <p className={clsx('max-w-[85%] rounded-lg px-3 py-2 wrap-anywhere', look)}>
      <span className="sr-only">{from === 'you' ? 'You: ' : 'Agent: '}</span>
      {text}
      {approvalId && (
        <Link to={approvalPath(approvalId)} className="mt-1 block w-fit text-xs text-accent underline">
          View the decision
        </Link>
      )}
    </p>
  );
}
