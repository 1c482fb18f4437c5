import Form from '@rjsf/core';
import type { RJSFSchema, UiSchema } from '@rjsf/utils';
import validator from '@rjsf/validator-ajv8';
import { useId } from 'react';
import { FieldGroup } from './field-group.tsx';
import { FieldRow } from './field-row.tsx';
import { FormContext, type FormState } from './form-context.ts';
import type { FormField } from './form-fields.ts';
import { WIDGETS } from './widgets.tsx';

const TEMPLATES = { FieldTemplate: FieldRow, ObjectFieldTemplate: FieldGroup };

/**
 * RJSF lays out a plain schema made from the fields. It never gets the tool's own, which could stall it,
 * nor the values, which it would fill in, round and drop: the widgets read and write those in the draft.
 */
export function ArgumentsForm(form: FormState) {
  const idPrefix = useId();
  const root = form.fields.get('');
  if (!root) return null;
  return (
    <FormContext value={form}>
      <Form
        {...layoutOf(root)}
        tagName="div"
        className="py-2"
        idPrefix={idPrefix}
        validator={validator}
        templates={TEMPLATES}
        widgets={WIDGETS}
        showErrorList={false}
        experimental_defaultFormStateBehavior={{ emptyObjectFields: 'skipDefaults' }}
      >
        {/* In place of RJSF's own submit button. */}
        <></>
      </Form>
    </FormContext>
  );
}

function layoutOf({ label, pointer, widget, members }: FormField): {
  schema: RJSFSchema;
  uiSchema: UiSchema;
} {
  const uiSchema: UiSchema = { 'ui:pointer': pointer };
  if (widget !== 'group') {
    return { schema: { type: 'string', title: label }, uiSchema: { ...uiSchema, 'ui:widget': widget } };
  }
  const properties: Record<string, RJSFSchema> = {};
  for (const member of members) {
    // Any key, even `__proto__` or one with a dot, gets a harmless name that is also fit for an id.
    const name = `f${String(member.path.at(-1)).replace(/[^a-z\d]/gi, (char) => `-${char.charCodeAt(0)}-`)}`;
    ({ schema: properties[name], uiSchema: uiSchema[name] } = layoutOf(member));
  }
  return { schema: { type: 'object', title: label, properties }, uiSchema };
}
