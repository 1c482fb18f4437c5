import { create, type StoreApi } from 'zustand';
import { queryClient } from './query-client.ts';

export const useGeneration = create(() => 0);

/** Starts afresh without a page load, for when the person or the whole tenant has changed. */
export function restartConsole(): void {
  queryClient.clear();
  useGeneration.setState((generation) => generation + 1);
}

/** Marks a store as belonging to the person who is signed in. */
export function resetOnRestart<Store extends StoreApi<object>>(store: Store): Store {
  useGeneration.subscribe(() => store.setState(store.getInitialState(), true));
  return store;
}
