import { useEffect, useState } from 'preact/hooks';
import type { Drafts } from '../drafts.js';
import { CasesTab } from './cases/cases-tab.js';
import { Header } from './header.js';
import { OverlapTab } from './overlap/overlap-tab.js';
import { QualityTab } from './quality/quality-tab.js';
import { MESSAGE_BOX } from './route/message-box.js';
import { RouteTab } from './route/route-tab.js';
import { SaveBar } from './save-bar.js';
import { useQuery } from './server.js';
import { type Session, SessionContext, TABS, useOverview, useTab } from './session.js';
import { count, Notice, Problems, SkillNames } from './widgets.js';

const PANELS = { route: RouteTab, cases: CasesTab, overlap: OverlapTab, quality: QualityTab };

export function App() {
  const { overview, trouble, refresh } = useOverview();
  const [tab, setTab] = useTab();
  const [message, setMessage] = useState('');
  const [pinned, setPinned] = useState<string>();
  const [allDrafts, setDrafts] = useState<Drafts>({});
  const [summons, setSummons] = useState(0);

  // A skill that has gone from disk must not take the rest of the page with it.
  const present = (name: string | undefined): boolean => name !== undefined && !!overview?.skills.includes(name);
  const drafts = Object.fromEntries(Object.entries(allDrafts).filter(([name]) => present(name)));
  const cases = useQuery('cases', overview && { drafts }, { revision: overview?.revision, delay: 80 });

  const summonMessageBox = (): void => {
    setTab('route');
    setSummons((old) => old + 1);
  };
  useEffect(() => {
    if (overview) document.getElementById(MESSAGE_BOX)?.focus();
  }, [summons, !overview]);
  useEffect(() => {
    addEventListener('keydown', (event) => {
      if (event.key !== '/' || (event.target as Element).matches('textarea, select, input:not([type=radio])')) return;
      event.preventDefault();
      summonMessageBox();
    });
  }, []);

  if (!overview) return <main>{trouble && <Notice tone="bad">{trouble}</Notice>}</main>;
  const tryMessage = (text: string, skill?: string): void => {
    setMessage(text);
    setPinned(skill);
    summonMessageBox();
  };
  const session: Session = {
    ...{ overview, refresh, tab, message, setMessage, setPinned, tryMessage, drafts, setDrafts, cases },
    pinned: present(pinned) ? pinned : undefined,
  };
  return (
    <SessionContext.Provider value={session}>
      <Header onTab={setTab} />
      <main>
        {trouble && <Notice tone="bad">{trouble}</Notice>}
        <Problems title={`${count(overview.errors.length, 'file')} could not be used`} lines={overview.errors} />
        {TABS.map((name) => {
          const Panel = PANELS[name];
          return (
            <div key={name} id={`panel-${name}`} role="tabpanel" aria-labelledby={`tab-${name}`} hidden={name !== tab}>
              <Panel />
            </div>
          );
        })}
      </main>
      <SaveBar />
      <SkillNames names={overview.skills} />
    </SessionContext.Provider>
  );
}
