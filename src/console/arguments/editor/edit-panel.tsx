import {
  useEffect,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
  type KeyboardEvent,
  type ReactNode,
} from 'react';
import { flushSync } from 'react-dom';
import { toPointer } from '#core/json/pointer.ts';
import type { JsonObject } from '#core/json/value.ts';
import { presentationOf } from '#core/schema/presentation.ts';
import { MAX_ERRORS, type ArgumentError } from '#core/schema/verdict.ts';
import { countHidden } from '#core/schema/visible-leaves.ts';
import { counted } from '#core/text/counted.ts';
import { useCommand } from '#console/data/commands.ts';
import { Button } from '#console/ui/button.tsx';
import { Textarea } from '#console/ui/field.tsx';
import { KeyHint, MOD_KEY } from '#console/ui/kbd.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { changesBetween } from '../changes.ts';
import { ErrorList } from '../error-list.tsx';
import { HiddenCount } from '../flags.tsx';
import { ArgumentsForm } from './arguments-form.tsx';
import { rebase, setJson, startDraft, toggleJson, type EditDraft } from './draft.ts';
import { EditorToolbar } from './editor-toolbar.tsx';
import { formFields, type Opened } from './form-fields.ts';
import { PendingChanges } from './pending-changes.tsx';
import { stillStanding, useCheckedEdit } from './use-checked-edit.ts';
import { VERBATIM } from './widgets.tsx';

interface Props {
  schema: JsonObject | null;
  original: JsonObject;
  draft: EditDraft | undefined;
  onDraftChange: (draft: EditDraft) => void;
  serverErrors: ArgumentError[];
  submitLabel: string;
  onSubmit: (args: JsonObject) => void;
  onCancel: () => void;
  footerExtra?: ReactNode;
  /** It takes the focus whenever this goes up. At 0 it leaves the focus where it is. */
  focusRequests: number;
  /** A human task's form is filled in rather than changed, so it has no diff, and is checked even untouched. */
  purpose: 'edit' | 'task';
}

const FIRST_CONTROL =
  '[data-field-path] :is(textarea, input, select[id]):not([readonly], :disabled), textarea[aria-label]';

export function EditPanel(props: Props) {
  const { schema, original, draft: kept, onDraftChange, purpose, focusRequests } = props;
  const draft = useMemo(() => (kept ? rebase(kept, original) : startDraft(original)), [kept, original]);
  const edit = useCheckedEdit(schema, draft);
  const changes = useMemo(
    // A field that cannot be read has no value to show yet.
    () =>
      changesBetween(original, edit.args).filter(
        ({ path }) =>
          !draft.typed.some((typed) => typed.problem && toPointer(typed.path) === toPointer(path)),
      ),
    [original, edit.args, draft.typed],
  );
  const [opened, setOpened] = useState<Opened>({});
  const [attempt, setAttempt] = useState({ made: false, args: edit.args });
  const panel = useRef<HTMLDivElement>(null);
  const onScreen = useRef<{ draft: EditDraft; onSubmit: Props['onSubmit'] }>(null);
  const checking = useRef(false);
  const wasUsed = useRef(false);

  // A blank form is not scolded for what has not been filled in yet.
  const premature =
    purpose === 'task' && !attempt.made ? stillStanding(edit.invalid, original, edit.args) : [];
  const found = [
    ...edit.unreadable,
    ...edit.refused,
    ...edit.invalid.filter((error) => !premature.includes(error)),
  ];
  const errors = found.concat(
    stillStanding(props.serverErrors, attempt.args, edit.args).filter(
      (error) => !found.some(({ path, message }) => path === error.path && message === error.message),
    ),
  );
  const root = useMemo(() => presentationOf(schema), [schema]);
  const hidden = useMemo(() => countHidden(root, original), [root, original]);
  const inFocus = [
    ...errors.map(({ path }) => path),
    ...changes.slice(0, MAX_ERRORS).map(({ path }) => toPointer(path)),
  ];
  const fields = draft.json ? undefined : formFields(root, draft.args, opened, inFocus);
  const unplaced = errors.filter(({ path }) => !path || !fields?.has(path));

  const focus = (selector: string) =>
    (panel.current?.querySelector<HTMLElement>(selector) ?? panel.current)?.focus();
  const inJson = draft.json !== undefined;
  const [startedInJson] = useState(inJson);
  const wanted = focusRequests > 0 || inJson !== startedInJson;
  useEffect(() => {
    if (!wanted) return;
    focus(FIRST_CONTROL);
    // Typing goes on from the end of a one-line value.
    const control = document.activeElement;
    const isTyped = control instanceof HTMLInputElement || control instanceof HTMLTextAreaElement;
    if (isTyped && !control.value.includes('\n')) control.selectionStart = control.value.length;
  }, [wanted, inJson, focusRequests]);
  useLayoutEffect(() => {
    onScreen.current = { draft, onSubmit: props.onSubmit };
    return () => void (onScreen.current = null);
  });
  // A button that removes itself would leave the keys to the page behind.
  useEffect(() => {
    if (wasUsed.current && document.activeElement === document.body) panel.current?.focus();
  }, [draft, opened]);

  async function submit() {
    if (checking.current) return;
    const untouched = changes.length === 0;
    let sendable = edit.unreadable.length + edit.refused.length === 0;
    if (sendable && (!untouched || purpose === 'task')) {
      checking.current = true;
      const { kind } = await edit.check();
      checking.current = false;
      // Only what is still on the screen may be sent.
      if (onScreen.current?.draft !== draft) return;
      sendable = kind === 'valid' || (kind === 'unchecked' && untouched);
    }
    flushSync(() => setAttempt({ made: true, args: edit.args }));
    if (sendable) onScreen.current?.onSubmit(untouched ? original : edit.args);
    else focus('[aria-invalid=true]');
  }

  useCommand('submit', submit);

  function onKeyDown(event: KeyboardEvent) {
    const mod = (event.ctrlKey || event.metaKey) && !event.shiftKey && !event.altKey;
    let action: (() => unknown) | undefined;
    if (event.key === 'Escape') action = props.onCancel;
    else if (mod && event.key.toLowerCase() === 'j') action = () => onDraftChange(toggleJson(draft));
    if (!action || event.nativeEvent.isComposing) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) action();
  }

  return (
    // oxlint-disable-next-line jsx-a11y/no-static-element-interactions -- shortcuts for the controls inside
    <div
      ref={panel}
      tabIndex={-1}
      data-edit-panel
      className="flex min-h-0 flex-1 flex-col outline-none"
      onKeyDown={onKeyDown}
      onFocus={() => void (wasUsed.current = true)}
    >
      <EditorToolbar
        title={purpose === 'task' ? 'Your answer' : 'Editing arguments'}
        draft={draft}
        touched={changes.length + edit.unreadable.length > 0}
        change={onDraftChange}
      />
      <div className="@container relative flex min-h-0 flex-1 scroll-py-8 flex-col overflow-y-auto px-4 pb-4 md:px-6">
        {fields ? (
          <ArgumentsForm
            fields={fields}
            draft={draft}
            errors={errors}
            change={onDraftChange}
            open={(pointer, count) => setOpened({ ...opened, [pointer]: count })}
          />
        ) : (
          <Textarea
            {...VERBATIM}
            aria-label="Arguments as JSON"
            aria-invalid={errors.length > 0}
            className="mt-3 min-h-40 flex-1 resize-none font-mono leading-relaxed"
            value={draft.json?.text}
            onChange={({ target }) => onDraftChange(setJson(draft, target.value))}
          />
        )}
        {fields && <HiddenCount count={hidden} />}
      </div>

      {purpose === 'edit' && <PendingChanges root={root} changes={changes} />}
      <div className="shrink-0 space-y-2 border-t px-4 py-3 md:px-6">
        {edit.unchecked && (
          <Notice tone="warn">A change cannot be checked, so it cannot be sent. {edit.unchecked}.</Notice>
        )}
        {unplaced.length > 0 && (
          <Notice tone="danger">
            <ErrorList root={root} args={draft.args} errors={unplaced} />
          </Notice>
        )}
        <div className="flex flex-wrap items-center gap-2">
          <Button variant="primary" onClick={submit}>
            {props.submitLabel}
            <KeyHint keys={`${MOD_KEY} ↵`} />
          </Button>
          {purpose === 'edit' && (
            <Button onClick={props.onCancel}>
              Back
              <KeyHint keys="Esc" />
            </Button>
          )}
          {props.footerExtra}
          <span role="status" className="ml-auto text-xs text-danger">
            {errors.length > 0
              ? `${counted(errors.length, 'problem')} to fix`
              : edit.unchecked && changes.length > 0 && 'This cannot be sent'}
          </span>
        </div>
      </div>
    </div>
  );
}
