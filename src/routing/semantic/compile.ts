import type { Diagnostic } from '../../base/diagnostic.js';
import type { CatalogSkill } from '../../catalog/types.js';
import { REBUILD } from '../../catalog/vectors/file.js';
import { headDigest, passagesOf } from '../../catalog/vectors/passages.js';
import { PROBES, scaleOf, separates } from '../../catalog/vectors/probes.js';
import { MOST_MODEL_WORDS, ROW_BYTES, ROW_WIDTH, unpackRow } from '../../catalog/vectors/rows.js';
import type { VectorsFile } from '../../catalog/vectors/types.js';
import { addScaled, dot, quantised } from '../../models/embedding/vector.js';
import { termOf, termsOf } from '../../text/terms.js';
import { TableWriter } from '../store/table-writer.js';
import { bagOf, weightOf } from './bag.js';
import { type About, MEANING_KEY, type Space } from './stored.js';

/**
 * Starts a table with what routing by meaning needs. One word table serves all the skills, and their vectors in it
 * are made here, from their text as it is now. So a skill that was edited, or whose folder has no vectors, is matched
 * like the rest.
 */
export function compileMeaning(
  skills: readonly CatalogSkill[],
  files: readonly VectorsFile[],
  diagnostics: Diagnostic[],
): TableWriter | undefined {
  const main = files.toSorted((a, b) => b.skills.length - a.skills.length)[0];
  if (!main) return undefined;
  const records = new TableWriter();
  const bagOfText = addRows(records, main);
  const scale = scaleOf(PROBES.flat().map(bagOfText));
  if (!separates(scale)) {
    const message = `Its word vectors do not tell related texts apart, so routing goes by words alone. ${REBUILD} with another model.`;
    diagnostics.push({ path: main.path, severity: 'warning', code: 'broken-vectors', message });
    return undefined;
  }
  const bags = skills.map((skill) => {
    const sum = new Float32Array(ROW_WIDTH);
    for (const { text, weight } of passagesOf(skill)) addScaled(sum, bagOfText(text), weight);
    return quantised(sum);
  });
  addVectors(records, 'words', bags, ROW_WIDTH);
  addVectors(records, 'model', modelVectors(skills, main, files, diagnostics), main.width);
  const { model, path, checksum } = main;
  const abridged = main.words.length >= MOST_MODEL_WORDS;
  const about: About = { model, path, checksum, scales: { words: scale, model: main.scale }, abridged };
  records.addText(MEANING_KEY.about, JSON.stringify(about));
  return records;
}

/** Files each row under its word's term, and returns what makes a text's vector from them. */
function addRows(records: TableWriter, { words, rows }: VectorsFile): (text: string) => Float32Array {
  const aligned = new Uint8Array(rows).buffer;
  const positions = new Map(words.map((word, i) => [termOf(word), i * ROW_BYTES]));
  for (const [term, at] of positions)
    if (term) records.addWords(MEANING_KEY.row(term), new Uint32Array(aligned, at, ROW_BYTES / 4));
  const unpacked = new Map<number, Float32Array>();
  return (text) => {
    const counts = new Map<string, number>();
    for (const term of termsOf(text)) counts.set(term, (counts.get(term) ?? 0) + 1);
    return bagOf(
      [...counts].flatMap(([term, count]) => {
        const at = positions.get(term);
        if (at === undefined) return [];
        const row = unpacked.get(at) ?? unpackRow(rows.subarray(at, at + ROW_BYTES));
        unpacked.set(at, row);
        return { row, weight: weightOf(term, count) };
      }),
    );
  };
}

function modelVectors(
  skills: readonly CatalogSkill[],
  main: VectorsFile,
  files: readonly VectorsFile[],
  diagnostics: Diagnostic[],
): (Int8Array | undefined)[] {
  const byHead = new Map<string, Int8Array>();
  for (const { path, model, checksum, skills: embedded } of files) {
    if (checksum === main.checksum) {
      for (const { head, vector } of embedded) byHead.set(head, vector);
    } else {
      const message = `It was made with ${model}, but ${main.path} with ${main.model}, whose word vectors now serve its skills too. ${REBUILD} with one --embedding-model for both.`;
      diagnostics.push({ path, severity: 'info', code: 'mixed-vectors', message });
    }
  }
  const vectors = skills.map((skill) => byHead.get(headDigest(skill)));
  const lacking = skills.filter((_, i) => !vectors[i]);
  if (lacking[0]) {
    const which = lacking.length > 1 ? `${lacking.length} skills, such as ${lacking[0].name}` : lacking[0].name;
    const message = `There is no current vector for ${which}, so suggestAsync and the MCP server fall back on word vectors there. ${REBUILD} on its folder.`;
    diagnostics.push({ path: main.path, severity: 'info', code: 'stale-vectors', message });
  }
  return vectors;
}

function addVectors(records: TableWriter, space: Space, vectors: (Int8Array | undefined)[], width: number): void {
  const stride = 4 * Math.ceil(width / 4);
  const numbers = new Int8Array(vectors.length * stride);
  for (const [i, vector] of vectors.entries()) if (vector) numbers.set(vector, i * stride);
  const lengths = Float32Array.from(vectors, (vector) => (vector ? Math.sqrt(dot(vector, vector)) : 0));
  records.addWords(MEANING_KEY.vectors(space), new Uint32Array(numbers.buffer));
  records.addWords(MEANING_KEY.lengths(space), new Uint32Array(lengths.buffer));
}
