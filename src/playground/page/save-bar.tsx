import { useEffect } from 'preact/hooks';
import { Tally } from './cases/case-list.js';
import { call, useAction } from './server.js';
import { useSession } from './session.js';
import { count } from './widgets.js';

const FAREWELL_MS = 6000;

/** Appears with the first unsaved change, and says what saving would do to the cases. */
export function SaveBar() {
  const { drafts, setDrafts, refresh, cases } = useSession();
  const saving = useAction();
  const names = Object.keys(drafts);
  const dirty = names.length > 0;

  const save = (): void => {
    if (!dirty || saving.busy) return;
    void saving.run(async () => {
      const { files } = await call('saveDrafts', { drafts });
      await refresh();
      // A change made while the save was under way stays unsaved.
      setDrafts((now) => Object.fromEntries(Object.entries(now).filter(([name, draft]) => draft !== drafts[name])));
      return `Saved to ${files.join(' and ')}.`;
    });
  };
  const discard = (): void => {
    setDrafts(() => ({}));
    saving.clear();
  };

  useEffect(() => {
    const listeners = new AbortController();
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== 's' || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      save();
    };
    addEventListener('keydown', onKey, { signal: listeners.signal });
    if (dirty) addEventListener('beforeunload', (event) => event.preventDefault(), { signal: listeners.signal });
    return () => listeners.abort();
  });
  useEffect(() => {
    const timer = saving.done ? setTimeout(saving.clear, FAREWELL_MS) : undefined;
    return () => clearTimeout(timer);
  }, [saving.done]);

  return (
    <section class="save-bar" aria-label="Unsaved changes" aria-live="polite">
      {dirty ? (
        <div>
          <span class="clip">
            Unsaved changes to <strong>{names.length === 1 ? names[0] : count(names.length, 'skill')}</strong>
          </span>
          {cases.busy ? (
            <span class="dim">checking the cases…</span>
          ) : (
            <a href="#cases" title="Show these cases" hidden={!cases.data?.rows.length}>
              <Tally rows={cases.data?.rows ?? []} />
            </a>
          )}
          <span class="actions">
            <button type="button" disabled={saving.busy} onClick={discard}>
              Discard
            </button>
            <button type="button" class="primary" title="Ctrl+S" disabled={saving.busy} onClick={save}>
              {saving.busy ? 'Saving…' : 'Save to INDEX.yaml'}
            </button>
          </span>
          {saving.error && <p class="failure">{saving.error}</p>}
        </div>
      ) : (
        saving.done && <div class="success">{saving.done}</div>
      )}
    </section>
  );
}
