import type { UiSchema } from '@rjsf/utils';
import { createContext, use } from 'react';
import type { ArgumentError } from '#core/schema/verdict.ts';
import type { EditDraft } from './draft.ts';
import type { FormField } from './form-fields.ts';

export interface FormState {
  fields: Map<string, FormField>;
  draft: EditDraft;
  errors: ArgumentError[];
  change: (draft: EditDraft) => void;
  open: (pointer: string, count: number) => void;
}

export const FormContext = createContext<FormState | null>(null);

/** Nothing, for the one render in which RJSF still lays out a field that has just gone. */
export function useField(uiSchema: UiSchema | undefined): (FormState & { field: FormField }) | undefined {
  const form = use(FormContext);
  const field = form?.fields.get(uiSchema?.['ui:pointer']);
  return form && field ? { ...form, field } : undefined;
}
