import { createContext } from 'preact';
import { useContext, useEffect, useState } from 'preact/hooks';
import { messageOf } from '../../base/errors.js';
import type { Drafts } from '../drafts.js';
import { call, type Output, type Query } from './server.js';

export const TABS = ['route', 'cases', 'overlap', 'quality'] as const;
export type Tab = (typeof TABS)[number];

/** What the tabs share. */
export interface Session {
  overview: Output<'overview'>;
  /** Reads the files again at once, as after a save. */
  refresh(): Promise<void>;
  tab: Tab;
  message: string;
  setMessage(message: string): void;
  /** The skill that the user chose to tune. Without one, the best for the message is shown. */
  pinned: string | undefined;
  setPinned(name: string | undefined): void;
  /** Opens a message on the Route tab. */
  tryMessage(message: string, skill?: string): void;
  drafts: Drafts;
  setDrafts(change: (drafts: Drafts) => Drafts): void;
  cases: Query<Output<'cases'>>;
}

export const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): Session {
  return useContext(SessionContext) as Session;
}

/** Each look at the files holds up routing for a moment, so the longer it takes, the rarer it is. */
const WATCH = { leastMs: 2000, mostMs: 10_000, restPerMs: 40 };

/** Follows the files on disk, for as long as the page is in view. */
export function useOverview() {
  const [overview, setOverview] = useState<Output<'overview'>>();
  const [trouble, setTrouble] = useState<string>();
  const [refresh] = useState(() => async (): Promise<void> => {
    try {
      const next = await call('overview', {});
      setOverview((old) => (old?.revision === next.revision ? old : next));
      setTrouble(undefined);
    } catch (error) {
      setTrouble(messageOf(error));
    }
  });
  useEffect(() => {
    const watch = async (first = false): Promise<void> => {
      const started = performance.now();
      if (first || !document.hidden) await refresh();
      const rest = (performance.now() - started) * WATCH.restPerMs;
      setTimeout(watch, Math.min(WATCH.mostMs, Math.max(WATCH.leastMs, rest)));
    };
    void watch(true);
  }, [refresh]);
  return { overview, trouble, refresh };
}

/** The tab lives in the address, so that Back and reloading work. */
export function useTab(): [Tab, (tab: Tab) => void] {
  const read = (): Tab => TABS.find((tab) => location.hash === `#${tab}`) ?? 'route';
  const [tab, setTab] = useState(read);
  useEffect(() => {
    addEventListener('hashchange', () => setTab(read()));
  }, []);
  return [
    tab,
    (next) => {
      location.hash = next;
      setTab(next);
    },
  ];
}
