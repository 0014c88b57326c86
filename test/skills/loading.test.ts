import { chmodSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { createRouter } from '../../src/index.js';
import { FIXTURES, folderWith, skillText } from '../support/files.js';

const LOADING = join(FIXTURES, 'loading');
const load = (folder) => createRouter({ skills: [folder], cache: false });
const names = (router) => router.skills.map(({ name }) => name);
const codes = (router) => router.diagnostics.map(({ code }) => code);

describe('files as people save them', () => {
  const router = load(LOADING);
  it.each(JSON.parse(readFileSync(join(LOADING, 'expected.json'), 'utf8')))('$folder: $why', (wanted: any) => {
    const folder = join(LOADING, wanted.folder);
    const skill = router.skills.find(({ path }) => path === folder);
    expect(skill?.name ?? null).toBe(wanted.name);
    if (wanted.loads) expect(skill!.description).toContain(wanted.descriptionIncludes);
    if (wanted.keywords) expect(skill!.keywords).toEqual(wanted.keywords);
    if (wanted.autoActivate === false) expect(skill!.auto_activate).toBe(false);
    if (wanted.suggestedFor) expect(router.suggest(wanted.suggestedFor)[0]?.skill).toBe(wanted.name);
    const reported = router.diagnostics.some(({ path }) => path.startsWith(join(folder, '/')));
    if (!wanted.diagnosticOptional) expect(reported).toBe(wanted.diagnostic);
  });
});

describe('links', () => {
  it('follows a linked folder and a linked file, and reports those that dangle', () => {
    const outside = folderWith({ 'a/SKILL.md': skillText('a', 'One.'), 'b.md': skillText('b', 'Two.') });
    const root = folderWith({ 'b/.keep': '', 'c/.keep': '' });
    symlinkSync(join(outside, 'a'), join(root, 'a'));
    symlinkSync(join(outside, 'b.md'), join(root, 'b/SKILL.md'));
    symlinkSync(join(outside, 'gone.md'), join(root, 'c/SKILL.md'));
    symlinkSync(join(outside, 'gone'), join(root, 'd'));
    const router = load(root);
    expect(names(router)).toEqual(['a', 'b']);
    expect(router.diagnostics.map(({ path }) => path).sort()).toEqual([join(root, 'c/SKILL.md'), join(root, 'd')]);
  });

  it('lists each skill once, by its real route, through any number of loops', () => {
    const root = folderWith({ 'x/one/SKILL.md': skillText('one', 'One.') });
    for (const link of ['again', 'x/up', 'x/up2']) symlinkSync(root, join(root, link));
    symlinkSync(join(root, 'x/one'), join(root, 'alias'));
    symlinkSync(join(root, 'self'), join(root, 'self'));
    expect(load(root).skills.map(({ path }) => path)).toEqual([join(root, 'x/one')]);
  });
});

describe('one bad skill', () => {
  const good = { 'good/SKILL.md': skillText('good', 'Fine.') };

  it.each([
    ['too-large', `${skillText('bad', 'Big.')}${'x'.repeat(2 * 1024 * 1024)}`],
    ['unreadable', Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0, 1, 2])],
    ['empty-file', ' \n'],
  ])('is left out as %s, and the others load', (code, content) => {
    const router = load(folderWith({ ...good, 'bad/SKILL.md': content }));
    expect([names(router), codes(router)]).toEqual([['good'], [code]]);
  });

  it('may be a folder called SKILL.md', () => {
    const root = folderWith(good);
    mkdirSync(join(root, 'bad/SKILL.md'), { recursive: true });
    expect([names(load(root)), codes(load(root))]).toEqual([['good'], ['unreadable']]);
  });

  it.skipIf(process.getuid?.() === 0)('may be a folder that cannot be read', () => {
    const root = folderWith({ ...good, 'shut/x/SKILL.md': skillText('x', 'X.') });
    chmodSync(join(root, 'shut'), 0);
    const router = load(root);
    chmodSync(join(root, 'shut'), 0o700);
    expect([names(router), codes(router)]).toEqual([['good'], ['unreadable']]);
  });

  it('loses only the key that is wrong, and names its line', () => {
    const text = skillText('odd', 'Odd.', { frontmatter: 'confidence_threshold: lots\npriority: HIGH' });
    const router = load(folderWith({ 'odd/SKILL.md': text }));
    expect(router.skills[0]).toMatchObject({ priority: 'high', confidence_threshold: 0.7 });
    expect(router.diagnostics).toMatchObject([{ code: 'invalid-value', line: 4 }]);
  });

  it('does not hide its neighbours by lying loose among them', () => {
    const router = load(folderWith({ ...good, 'SKILL.md': skillText('loose', 'Loose.') }));
    expect([names(router), codes(router)]).toEqual([['good'], ['stray-skill-file']]);
  });
});

it("takes a skill's own folder, and folders with glob characters in their names", () => {
  const root = folderWith({ '[a] (b)*/!c/SKILL.md': skillText('!c', 'C.').replace('name: !c', 'name: "!c"') });
  expect(names(load(root))).toEqual(['!c']);
  expect(names(load(join(root, '[a] (b)*/!c')))).toEqual(['!c']);
});
