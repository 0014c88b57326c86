import { messageOf } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';

/** An intent pattern, as JavaScript spells it. */
export interface Pattern {
  source: string;
  flags: string;
}

const WORD = String.raw`\p{L}\p{N}_`;
/** Python's \w and \b know accents. Unspaced scripts are left out, so a Latin word still ends where Chinese starts. */
const SPACED = String.raw`[\w\u00c0-\u024f\u0370-\u052f]`;
const BOUNDARY = `(?:(?<=${SPACED})(?!${SPACED})|(?<!${SPACED})(?=${SPACED}))`;
const TOKEN =
  /\\[pP]\{[^}]*\}|\\[\s\S]|\[\^?\]?(?:\\[\s\S]|[^\]\\])*\]|\(\?#[^)]*\)|\(\?P=\w+\)|\(\?(?:P<|>|i:)|\{\d*,?\d*\}\+?|[*+?]\+|[\s\S]/g;

/** Reads a pattern in Python's or JavaScript's syntax. Throws a SyntaxError that says what is wrong. */
export function parsePattern(text: string): Pattern {
  if (text.length > LIMITS.patternLength) throw new SyntaxError(`it is over ${LIMITS.patternLength} characters long`);
  if (text.includes('\b'))
    throw new SyntaxError(String.raw`it holds a backspace, which is what \b means in double quotes`);
  const inline = /^(?:\(\?[aimsux]+\))*/.exec(text)?.[0] ?? '';
  let body = text.slice(inline.length);
  if (inline.includes('x')) body = body.replace(/(\\[\s\S]|\[(?:\\.|[^\]\\])*\])|\s+|#.*/g, '$1');
  const unicode = /\\[pP]\{/.test(body);
  const source = body.replace(TOKEN, translate);
  const pattern = {
    source,
    flags: `i${[...'ms'].filter((flag) => inline.includes(flag)).join('')}${unicode ? 'u' : ''}`,
  };
  try {
    new RegExp(source, pattern.flags);
  } catch (error) {
    throw new SyntaxError(messageOf(error).split(': ').at(-1)?.toLowerCase());
  }
  return pattern;
}

function translate(token: string): string {
  if (token === '\\A') return '^';
  if (token === '\\Z' || token === '\\z') return '$';
  if (token === '(?P<') return '(?<';
  if (token === '(?>' || token === '(?i:') return '(?:';
  if (token.startsWith('(?#')) return '';
  if (token.startsWith('(?P=')) return `\\k<${token.slice(4, -1)}>`;
  if (token.startsWith('[')) return token.replace(/^(\[\^?)\]/, '$1\\]');
  // A possessive quantifier becomes a plain one, and {,3} gets its zero.
  return /^[*+?{]./.test(token) ? token.replace(/\+$/, '').replace('{,', '{0,') : token;
}

/** Compiles a pattern. For text beyond ASCII, \w and \b take in accented and other letters, as Python's do. */
export function toRegExp({ source, flags }: Pattern, beyondAscii: boolean): RegExp {
  if (!beyondAscii) return new RegExp(source, flags);
  const letters = flags.includes('u') ? WORD : String.raw`\w\u00c0-\u1fff\u3041-\ud7af`;
  const widened = source.replace(TOKEN, (token, at: number) => {
    // Beside an unspaced script there is no boundary to find.
    if (token === '\\b') return /[\u3041-\ud7af]/.test(source.slice(Math.max(0, at - 2), at + 4)) ? '' : BOUNDARY;
    if (token === '\\w') return `[${letters}]`;
    return token.startsWith('[')
      ? token.replace(/\\[\s\S]/g, (inner) => (inner === '\\w' ? `${letters}\\d` : inner))
      : token;
  });
  return new RegExp(widened, flags);
}

/** Lower-case strings of which any match must hold one. Empty when the pattern gives no such promise. */
export function requiredText({ source }: Pattern): string[] {
  let depth = 0;
  for (const token of source.match(TOKEN) ?? []) {
    if (token === '|' && depth === 0) return [];
    depth += token === '(' ? 1 : token === ')' ? -1 : 0;
  }
  const lead = /^(?:\\b|\^|\.\*\??)*(?:\((?:\?:)?([\w |]+)\)(?![?*{])|(\w+)(?![?*{]))/.exec(source);
  const choices = (lead?.[1] ?? lead?.[2] ?? '').toLowerCase().split('|');
  return choices.every(Boolean) ? choices : [];
}

/** Leaves out the patterns that do not parse. Those were reported when their file was read. */
export function usablePatterns(texts: string[]): Pattern[] {
  return texts.flatMap((text) => {
    try {
      return parsePattern(text);
    } catch {
      return [];
    }
  });
}
