/**
 * What a stretch of a message is.
 * `request`: the user's own words. `background`: prose pasted around a short request. `quoted`: a quotation, path or
 * address. `pasted`: code or logs. `refused`: what the user says they do not want.
 */
export type Role = 'request' | 'background' | 'quoted' | 'pasted' | 'refused';

export interface Part {
  text: string;
  role: Role;
}

const LOG_LINE =
  /^\s*(?:>|\$ |\[?\d{4}-\d\d-\d\d[T ]\d\d:|\[?\d\d:\d\d(?::\d\d\b|\]?\s+[A-Z]{4})|\[?(?:INFO|WARN|WARNING|DEBUG|TRACE)\b|at \S+ \(\S+:\d|File ".*", line \d)/;

const INLINE = new RegExp(
  [
    // An address.
    String.raw`\b(?:https?|ftp|file)://\S+|\bwww\.\S+|(?<![\w.+-])[\w.+-]{1,64}@[\w-]+\.[\w.-]+`,
    // A path: rooted, or ending in a file name or a slash. CI/CD and and/or are neither.
    String.raw`(?<![\w./\\~-])(?:(?:~|\.{1,2}|[A-Z]:)?[/\\][\w.@-]+(?:[/\\][\w.@*-]*)+|(?:~|\.{1,2})/[\w.-]+|(?:[\w.@-]+[/\\])+(?:[\w.*-]*\.[a-z]\w{0,7}\b|(?=\s|$)))`,
    // A quotation.
    String.raw`"[^"\n]{1,300}"|“[^”\n]{1,300}”|「[^」\n]{1,300}」|(?<![\w'])'(?=\w)[^'\n]{1,120}'(?!\w)`,
  ].join('|'),
  'g',
);

/** Words that turn something down. "I don't understand" and "it doesn't build" describe a problem, and are not among them. */
const REFUSAL = new RegExp(
  [
    String.raw`(?:^|(?<=[,;:.!?(—-]\s?|\b(?:but|and|please|just|so)\s))(?:don'?t|do not|never|skip|not(?! (?:sure|only|just|all|working|able))|no(?= \w))\b(?! (?:forget|know|understand|see|get|idea|clue|matter|luck|one|longer|hesitate))`,
    String.raw`\b(?:don'?t|do not) (?:want|need|care about)\b(?! to (?:lose|miss|break))`,
    String.raw`\b(?:no need|instead of|rather than|without(?! \w+ing\b)|without using|(?:not|n't) (?:using|asking (?:for|about)|looking for|interested in))\b`,
    String.raw`\b(?:sin|sans|ohne)\b|不要|不用|不需要|无需|别用`,
  ].join('|'),
  'gi',
);
const CLAUSE_END =
  /[,;:!?()—，。；！？]|\.(?!\w)| - |\b(?:but|just|only|because|since|so|and|then|instead|when|if|use|for (?!\w+ing\b))\b|$/gi;
const LONGEST_REFUSAL = 60;

const ASKING =
  /\?|？|\b(?:please|can you|could you|would you|help me|i need|i want|i'd like)\b|^(?:(?:now|ok|so|anyway|then|also)\W+)*(?:add|analy[sz]e|build|check|convert|count|create|draft|explain|export|extract|find|fix|generate|give|list|make|put|review|rewrite|save|show|sort|summari[sz]e|tell|translate|turn|update|write)\b/i;
/** Sizes in characters: a request is short, and what is pasted beside it is at least this long. */
const PASTE = { longestRequest: 240, shortest: 400 };

/** Splits a message by what each stretch of it is. */
export function partsOf(message: string): Part[] {
  const blocks = splitBlocks(message);
  const prose = blocks.filter(({ role }) => role === 'request');
  // With nothing but a paste, the paste is what the user asks about.
  if (prose.length === 0) return blocks.map(({ text }) => ({ text, role: 'background' }));
  return markBackground(blocks).flatMap(splitInline).flatMap(splitRefusals);
}

function splitBlocks(message: string): Part[] {
  const parts: Part[] = [];
  let fenced = false;
  for (const line of message.split(/\r\n?|\n/)) {
    const fence = /^\s*(?:```|~~~)(?!.*```)/.test(line);
    if (fence) fenced = !fenced;
    else if (line.trim()) parts.push({ text: line, role: fenced || LOG_LINE.test(line) ? 'pasted' : 'request' });
  }
  return parts;
}

/** Where a short request opens or closes a long text, the rest is background. */
function markBackground(blocks: Part[]): Part[] {
  const length = blocks.reduce((sum, { text, role }) => sum + (role === 'request' ? text.length : 0), 0);
  if (length < PASTE.shortest) return blocks;
  const pieces = blocks.flatMap((block) => {
    const short = block.role !== 'request' || block.text.length <= PASTE.longestRequest;
    return short
      ? block
      : block.text.split(/(?<=[.!?:])\s+|(?<=[。！？])/).map((text): Part => ({ text, role: 'request' }));
  });
  const prose = pieces.filter(({ role }) => role === 'request');
  const asks = [prose[0], prose.at(-1)].filter(
    (end) => end && end.text.length <= PASTE.longestRequest && ASKING.test(end.text.trim()),
  );
  const asked = asks.reduce((sum, ask) => sum + (ask?.text.length ?? 0), 0);
  if (length - asked < PASTE.shortest) return blocks;
  return pieces.map((piece) =>
    piece.role === 'request' && !asks.includes(piece) ? { ...piece, role: 'background' } : piece,
  );
}

function splitInline({ text, role }: Part): Part[] {
  if (role === 'pasted') return [{ text, role }];
  const parts: Part[] = [];
  let from = 0;
  for (const { 0: found, index } of text.matchAll(INLINE)) {
    parts.push({ text: text.slice(from, index), role }, { text: found, role: 'quoted' });
    // What kind of file it is does count: its extension, or a name such as Dockerfile that stands for one.
    const kind = /:\/\/|^www\.|@/.test(found)
      ? undefined
      : /(?:\.([a-z]\w{0,7})|[/\\]([A-Z]\w*file))["'”]?$/.exec(found);
    if (kind) parts.push({ text: kind[1] ?? kind[2] ?? '', role });
    from = index + found.length;
  }
  return [...parts, { text: text.slice(from), role }];
}

function splitRefusals({ text, role }: Part): Part[] {
  if (role !== 'request' && role !== 'background') return [{ text, role }];
  const parts: Part[] = [];
  let from = 0;
  for (const { 0: found, index } of text.matchAll(REFUSAL)) {
    if (index < from) continue;
    // The verb right after "don't" belongs to the refusal, even one that would end a clause.
    const start = index + found.length;
    const scope = text.slice(start, start + LONGEST_REFUSAL);
    CLAUSE_END.lastIndex = /^ (?:to )?use\b/.exec(scope)?.[0].length ?? (/^ for\b/.test(scope) ? 4 : 0);
    const end = start + (CLAUSE_END.exec(scope)?.index ?? 0);
    parts.push({ text: text.slice(from, index), role }, { text: text.slice(index, end), role: 'refused' });
    from = end;
  }
  return [...parts, { text: text.slice(from), role }];
}
