import { useMutation } from '@tanstack/react-query';
import type { SubmitEvent } from 'react';
import { CountersignError } from '#core/answer.ts';

export interface Typed {
  text(name: string): string;
  /** The values of the checkboxes that are ticked. */
  all(name: string): string[];
}

/** Sends a plain form whose controls are named as the API names its fields. What was typed outlasts a refusal. */
export function useSubmit(send: (typed: Typed) => Promise<unknown>) {
  // Nothing typed here, such as a password, is kept once the form is gone.
  const { mutate, isPending, error } = useMutation({ mutationFn: send, gcTime: 0 });
  const errors = (error instanceof CountersignError && error.problem?.errors) || [];
  return {
    isPending,
    onSubmit(this: void, event: SubmitEvent<HTMLFormElement>) {
      event.preventDefault();
      const data = new FormData(event.currentTarget);
      const all = (name: string) => data.getAll(name) as string[];
      if (!isPending) mutate({ all, text: (name) => all(name).join() });
    },
    errorAt: (name: string) => errors.find(({ path }) => path === `/${name}`)?.message,
    /** A failure that is about no one field. */
    failure: errors.length === 0 ? error?.message : undefined,
  };
}

export type Submit = ReturnType<typeof useSubmit>;
