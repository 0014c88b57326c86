import { useEffect, useState } from 'preact/hooks';
import { call, useAction } from '../server.js';
import { useSession } from '../session.js';

type Kind = 'expect' | 'reject' | 'none';

/** Saves the message as a case about the selected skill. */
export function SaveCase({ skill }: { skill: string | undefined }) {
  const { message, overview, refresh } = useSession();
  const [chosen, setChosen] = useState<Kind>('expect');
  const saving = useAction();
  useEffect(saving.clear, [message, skill, chosen]);

  const kind = skill ? chosen : 'none';
  const label =
    !skill || kind === 'none' ? { none: true as const } : kind === 'expect' ? { expect: skill } : { reject: skill };
  const save = (event: Event): void => {
    event.preventDefault();
    if (saving.busy) return;
    void saving.run(async () => {
      const { line, updated } = await call('addCase', { message, label });
      await refresh();
      return `${updated ? 'Updated' : 'Saved as'} line ${line} of ${overview.casesFile}.`;
    });
  };
  return (
    <form class="save-case" onSubmit={save}>
      <label>
        <span class="dim">This message</span>
        <select
          value={kind}
          disabled={!message.trim()}
          onChange={({ currentTarget }) => setChosen(currentTarget.value as Kind)}
        >
          {skill && <option value="expect">should get {skill}</option>}
          {skill && <option value="reject">must not get {skill}</option>}
          <option value="none">should get no skill</option>
        </select>
      </label>
      <button type="submit" disabled={!message.trim()} title={`Adds a line to ${overview.casesFile}`}>
        Save as a case
      </button>
      <output class={saving.error ? 'failure' : 'success'}>{saving.error ?? saving.done}</output>
    </form>
  );
}
