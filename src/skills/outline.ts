/** What a line of a skill's body is. `cue` lines say when to use the skill, and `counter` lines when not to. */
export type LineKind = 'heading' | 'intro' | 'cue' | 'counter' | 'prose' | 'code';

const CUE =
  /\bwhen\s+to\s+(?:use|apply|activate|invoke|trigger)|\b(?:use|activate|invoke|apply)\s+(?:this\s+(?:skill\s+)?)?(?:when|for|if)\b|\btrigger|\buse\s+cases?\b|\b(?:example|typical|sample)\s+(?:prompts|requests|queries)|\bkeywords\b|\bpurpose\b|何时使用|适用|使用场景|触发/i;
const COUNTER =
  /\bwhen\s+not\s+to\b|\b(?:do\s+not|don't|never)\s+(?:use|trigger|activate|invoke)\s*(?:this|it|for|when|if|:|$)|\bnot\s+for\b|\bout\s+of\s+scope\b|\b(?:related|other)\s+skills\b|\bsee\s+also\b|\bcross-references\b|不适用|何时不/i;
const INTRO_CHARACTERS = 600;

/** Walks a Markdown body line by line. It runs over every skill on each rebuild, so it builds no syntax tree. */
export function eachLine(body: string, visit: (line: string, kind: LineKind) => void): void {
  let fence = '';
  let section: { kind: LineKind; level: number } | undefined;
  let labelled: LineKind | undefined;
  let intro = INTRO_CHARACTERS;
  for (const raw of body.replace(/<!--[\s\S]*?(?:-->|$)/g, '').split('\n')) {
    const line = raw.trim();
    if (!line) continue;
    if (fence) {
      if (line.startsWith(fence)) fence = '';
      else visit(line, 'code');
      continue;
    }
    const opening = /^(?:`{3,}(?!.*`)|~{3,}|#{1,6}(?= ))/.exec(line)?.[0];
    if (opening?.startsWith('#')) {
      if (section && opening.length <= section.level) section = undefined;
      const kind = opening.length > 1 ? kindOfLabel(line) : undefined;
      if (kind) section = { kind, level: opening.length };
      else visit(line, section?.kind ?? 'heading');
      labelled = undefined;
    } else if (opening) {
      fence = opening;
    } else {
      // A label such as "**Do not use when:**" governs its own line and the list under it.
      if (!/^(?:[-*+]|\d+\.)\s/.test(line)) labelled = kindOfLabel(/^[^:：]{0,60}[:：]/.exec(line)?.[0] ?? '');
      const kind = labelled ?? section?.kind ?? (intro > 0 ? 'intro' : 'prose');
      if (kind === 'intro') intro -= line.length;
      visit(line, kind);
    }
  }
}

function kindOfLabel(label: string): LineKind | undefined {
  if (!label) return undefined;
  const text = label.replace(/[*_]/g, '');
  return COUNTER.test(text) ? 'counter' : CUE.test(text) ? 'cue' : undefined;
}
