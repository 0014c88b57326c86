import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ActivatorError } from '../../../src/base/errors.js';
import { seededRandom } from '../../../src/base/random.js';
import { principalAxes } from '../../../src/catalog/vectors/axes.js';
import { encodeVectors, readVectors } from '../../../src/catalog/vectors/file.js';
import { passagesOf } from '../../../src/catalog/vectors/passages.js';
import { packRow, ROW_BYTES, ROW_WIDTH, unpackRow } from '../../../src/catalog/vectors/rows.js';
import { dot, unit } from '../../../src/models/embedding/vector.js';
import { folderWith } from '../../support/files.js';

const path = join(folderWith(), 'INDEX.vectors');
const VECTORS = {
  model: 'someone/model',
  checksum: 'abc',
  width: 3,
  scale: { unrelated: 0, related: 0.4 },
  words: ['query', '查询'],
  rows: Buffer.alloc(2 * ROW_BYTES, 9),
  skills: [{ head: 'h', text: 't', vector: Int8Array.of(-127, 0, 5) }],
};
const bytes = encodeVectors(VECTORS, path);

function read(content: Buffer | string) {
  writeFileSync(path, content);
  return readVectors(path);
}

test('a file gives back what was written', () => {
  expect(read(bytes)).toEqual({ ...VECTORS, path });
});

test("a model's folder is stored relative to the file", () => {
  const model = join(path, '../../models/mine');
  const written = encodeVectors({ ...VECTORS, model }, path);
  expect(written.includes('"./../models/mine"')).toBe(true);
  expect(read(written).model).toBe(model);
});

test('any changed byte or cut is noticed', () => {
  fc.assert(
    fc.property(fc.nat(bytes.length - 1), fc.integer({ min: 1, max: 255 }), (at, flip) => {
      expect(() => read(Buffer.from(bytes).fill(bytes[at]! ^ flip, at, at + 1))).toThrow(ActivatorError);
      expect(() => read(bytes.subarray(0, at))).toThrow(ActivatorError);
    }),
  );
});

test.each([
  [{ model: '../../elsewhere' }, 'invalid header'],
  [{ width: 1e6 }, 'invalid header'],
  [{ scale: { unrelated: 0.4, related: 0.4 } }, 'invalid header'],
  [{ words: ['one'] }, 'does not hold'],
])('a sound checksum does not excuse %j', (change, why) => {
  expect(() => read(encodeVectors({ ...VECTORS, ...change }, path))).toThrow(why);
});

test('a Git LFS pointer is named as one', () => {
  expect(() => read('version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n')).toThrow('git lfs pull');
});

test('a packed row keeps its direction', () => {
  const random = seededRandom(1);
  const vector = Float32Array.from({ length: ROW_WIDTH }, () => random() + random() + random() - 1.5);
  expect(dot(unit(vector), unpackRow(packRow(vector)))).toBeGreaterThan(0.99);
});

test('principal axes come by variance, and are zero beyond the rank', () => {
  const vectors = [
    [0, 3, 0],
    [0, -3, 0],
    [1, 0, 0],
    [-1, 0, 0],
  ].map((vector) => Float32Array.from(vector));
  const axes = principalAxes(vectors, 4);
  expect(axes.map(({ variance }) => variance)).toEqual([4.5, 0.5, 0, 0].map((value) => expect.closeTo(value)));
  expect(Math.abs(axes[0]!.axis[1]!)).toBeCloseTo(1);
});

test('passages hold when to use a skill, and not when not to', () => {
  const body = '## When to use\n- A report takes minutes\n## When not to use\n- Backups of the database';
  const description = 'Tunes queries. Do not use for migrations.';
  const text = JSON.stringify(passagesOf({ name: 'query-tuning', description, whenToUse: '', body }));
  expect(text).toMatch(/query tuning: Tunes queries.*report takes minutes/);
  expect(text).not.toMatch(/migrations|Backups/);
});
