import { escapeInvisible, type Approval } from 'countersign/sdk';
import { html } from 'hono/html';

function request({ id, revision, agent_id, confirmation_prompt, requested_action, edited_args }: Approval) {
  const args = escapeInvisible(JSON.stringify(edited_args ?? requested_action.args, null, 2));
  return html`<form method="post" action="/requests/${id}">
    <h2>${confirmation_prompt}</h2>
    <p>${agent_id} wants to run <code>${requested_action.tool}</code></p>
    <pre>${args}</pre>
    <input type="hidden" name="revision" value="${revision}" />
    <button name="button" value="yes">Go ahead</button>
    <button name="button" value="no">Not this one</button>
  </form>`;
}

/** `html` escapes each value, so an agent's text stays text. */
export function page(person: string, approvals: Approval[], changed: boolean) {
  return html`<!doctype html>
    <html lang="en">
      <meta name="viewport" content="width=device-width" />
      <title>Example portal</title>
      <style>
        body {
          font: 15px system-ui;
          max-width: 40rem;
          margin: 2rem auto;
          padding: 0 1rem;
        }
        form {
          border-top: 1px solid #ccc;
          padding-bottom: 1rem;
        }
        pre {
          white-space: pre-wrap;
          overflow-wrap: anywhere;
        }
      </style>
      <main>
        <h1>Example portal</h1>
        <p>Signed in as ${person}.</p>
        ${changed && html`<p role="status">That request had changed, so your answer was not recorded.</p>`}
        ${approvals.length > 0 ? approvals.map(request) : html`<p>Nothing is waiting.</p>`}
      </main>
    </html>`;
}
