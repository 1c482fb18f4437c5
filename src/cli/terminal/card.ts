import { styleText } from 'node:util';
import type { Approval } from '#core/approval.ts';
import { currentArgs } from '#core/edit.ts';
import { toPointer } from '#core/json/pointer.ts';
import { sameJson, type Json, type JsonObject } from '#core/json/value.ts';
import { presentationOf } from '#core/schema/presentation.ts';
import { countHidden, visibleLeaves } from '#core/schema/visible-leaves.ts';
import { escapeInvisible, revealInvisible } from '#core/text/invisible.ts';
import { shortDuration } from '#core/time.ts';

const WIDEST_LABEL = 28;

type Row = [label: string, text: string | false | null | undefined];

/** Aligns labelled values. Each text must be safe to print already. */
function aligned(rows: Row[]): string[] {
  const shown = rows.filter(([, text]) => text);
  const width = shown.reduce((widest, [label]) => Math.max(widest, Math.min(label.length, WIDEST_LABEL)), 0);
  return shown.map(([label, text]) => `  ${label.padEnd(width)}  ${text}`);
}

/** Quoted, so that `"5"` differs from 5. Text of several lines gets a margin that none of them can leave. */
function valueText(value: Json): string {
  if (typeof value !== 'string' || !value.includes('\n')) return escapeInvisible(JSON.stringify(value));
  const lines = value.split('\n');
  return [`${lines.length} lines:`, ...lines.map((line) => `    │ ${revealInvisible(line)}`)].join('\n');
}

function leaves(schema: JsonObject | null, args: JsonObject): Map<string, Json> {
  return new Map([...visibleLeaves(schema, args)].map(([path, value]) => [toPointer(path).slice(1), value]));
}

/** Every value in full, since what is approved is what runs. Those that differ from `proposed` say so. */
export function argumentLines(schema: JsonObject | null, args: JsonObject, proposed: JsonObject): string[] {
  const [before, after] = [leaves(schema, proposed), leaves(schema, args)];
  const rows = [...new Set([...after.keys(), ...before.keys()])].flatMap((path): Row[] => {
    const [was, is] = [before.get(path), after.get(path)];
    const row: Row = [revealInvisible(path), is === undefined ? '(removed)' : valueText(is)];
    return sameJson(was, is) ? [row] : [row, ['  ↳ was', was === undefined ? '(not sent)' : valueText(was)]];
  });
  const hidden = countHidden(presentationOf(schema), args);
  return [
    ...(rows.length > 0 ? aligned(rows) : ['  (no arguments)']),
    ...(hidden > 0 ? [`  (and ${hidden} that the tool hides)`] : []),
  ];
}

export function statusText({
  status,
  held,
  approvals_so_far,
  required_approvals,
  assignee_role,
}: Approval): string {
  if (status !== 'pending') return status;
  if (held) return `pending; ${revealInvisible(held.name)} has decided and can still undo it`;
  return `pending, with ${approvals_so_far} of ${required_approvals} approvals from ${assignee_role} or higher`;
}

export function timeLeft({ expires_at }: Approval): string {
  return shortDuration(Date.parse(expires_at) - Date.now());
}

/** An approval as text. No character that an agent or a person wrote can steer the terminal. */
export function cardOf(approval: Approval, stream: NodeJS.WritableStream): string {
  const { tool, display_name, args, schema } = approval.requested_action;
  const title = revealInvisible(display_name === tool ? tool : `${display_name} (${tool})`);
  const facts: Row[] = [
    ['Id', approval.id],
    ['Agent', approval.agent_id],
    ['Why', approval.pause_reason],
    ['It says', approval.reasoning_summary],
    ['Status', statusText(approval)],
    ['Revision', approval.revision > 1 && String(approval.revision)],
    ['Expires', approval.status === 'pending' && `in ${timeLeft(approval)}`],
    ...approval.decisions.map(({ name, action, feedback }): Row => [
      'Decision',
      `${action} by ${name}${feedback ? `: ${feedback}` : ''}`,
    ]),
    ['Warning', approval.schema_error],
    ...(approval.args_errors ?? []).map(({ path, message }): Row => ['Warning', `${path} ${message}`.trim()]),
  ];
  return [
    `${styleText('bold', title, { stream })}  ${approval.risk} risk`,
    ...aligned(facts.map(([label, text]) => [label, text && revealInvisible(text)])),
    '',
    ...argumentLines(schema, currentArgs(approval), args),
  ].join('\n');
}
