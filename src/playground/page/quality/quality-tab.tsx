import { useEffect, useRef, useState } from 'preact/hooks';
import type { Format } from '../../../quality/types.js';
import { call, useAction, useQuery } from '../server.js';
import { useSession } from '../session.js';
import { Empty, Notice, SkillPicker, Status } from '../widgets.js';
import { Findings } from './findings.js';
import { Leaderboard } from './leaderboard.js';
import { Scorecard } from './scorecard.js';

const FORMATS: Format[] = ['skill.md', 'claude.md', 'agents.md', 'cursorrules', 'system_prompt'];

/** `path` is set for a file of the user's folders, and `name` for any file. */
interface Subject {
  text: string;
  path?: string;
  name?: string;
}

export function QualityTab() {
  const { overview, tab } = useSession();
  const [subject, setSubject] = useState<Subject>({ text: '' });
  const [editing, setEditing] = useState(true);
  const [format, setFormat] = useState('');
  const opening = useAction();
  const source = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    if (editing && !subject.text) source.current?.focus();
  }, [editing, subject]);
  const open = (read: () => Promise<Subject>) =>
    opening.run(async () => {
      const next = await read();
      setSubject(next);
      setEditing(!next.text.trim());
      setFormat('');
      return undefined;
    });

  const input = subject.text.trim() ? { ...subject, format: format || undefined } : undefined;
  const query = useQuery('score', input, {
    revision: overview.revision,
    delay: editing ? 300 : 0,
    paused: tab !== 'quality',
  });
  // Findings go with the text that was scored, not with what has been typed since.
  const [scoredText, setScoredText] = useState('');
  useEffect(() => {
    if (!query.busy) setScoredText(subject.text);
  }, [query.busy, subject.text]);

  const upload = ({ currentTarget: chooser }: { currentTarget: HTMLInputElement }): void => {
    const [file] = chooser.files ?? [];
    if (file) void open(async () => ({ name: file.name, text: await textOf(file) }));
    chooser.value = '';
  };
  return (
    <div class="columns quality">
      <Leaderboard selected={subject.path} onOpen={(path) => open(() => call('openFile', { path }))} />
      <div class="stack">
        <section class="card" aria-label="Score" aria-busy={query.busy}>
          <header>
            <h2 class="clip">{subject.name ?? 'Score a file'}</h2>
            <select aria-label="Format" value={format} onChange={({ currentTarget }) => setFormat(currentTarget.value)}>
              <option value="">
                {query.data && !format ? `${query.data.format} (detected)` : 'Detect the format'}
              </option>
              {FORMATS.map((name) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          </header>
          <div class="toolbar">
            <SkillPicker
              label="Pick a skill"
              names={overview.skills}
              onPick={(skill) => open(() => call('openFile', { skill }))}
            />
            <label class="button">
              Open a file…
              <input type="file" onChange={upload} />
            </label>
            <button type="button" onClick={() => open(async () => ({ text: '' }))}>
              Paste
            </button>
            <button type="button" aria-pressed={editing} onClick={() => setEditing(!editing)}>
              Try an edit
            </button>
          </div>
          {editing && (
            <textarea
              ref={source}
              class="source"
              aria-label="Instructions"
              placeholder="Paste a SKILL.md, CLAUDE.md, AGENTS.md, .cursorrules or system prompt. Nothing typed here is saved."
              spellcheck={false}
              value={subject.text}
              onInput={({ currentTarget }) => setSubject({ ...subject, text: currentTarget.value })}
            />
          )}
          {opening.error && <Notice tone="bad">{opening.error}</Notice>}
          <Status query={query} doing="Scoring" />
          {query.data && <Scorecard report={query.data} />}
          {!input && <Empty title="Nothing to score yet">Paste a text, or pick a file from the leaderboard.</Empty>}
        </section>
        {query.data && <Findings key={subject.name} report={query.data} text={scoredText} />}
      </div>
    </div>
  );
}

/** Windows tools often save UTF-16, which `File.text` would garble. */
async function textOf(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { 65534: 'utf-16le', 65279: 'utf-16be' }[((bytes[0] ?? 0) << 8) | (bytes[1] ?? 0)];
  return new TextDecoder(encoding).decode(bytes);
}
