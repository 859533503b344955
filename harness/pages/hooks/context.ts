import { type Context, createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Store } from '../store/store.ts';

export const StoreContext: Context<Store | undefined> = createContext<Store | undefined>(undefined);

export function useStore(): Store {
  return useContext(StoreContext) as Store;
}

/** For an address that starts at the graded folder. */
export function fromRoot(url: string): string {
  return `${document.body.dataset.root}${url}`;
}
