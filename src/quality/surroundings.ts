import { readdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { ActivatorError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { readText } from '../base/read.js';
import { compareText } from '../base/records.js';
import type { Router } from '../routing/types.js';
import { findSkills } from '../skills/crawl.js';
import { parseSkill } from '../skills/parse.js';
import { redact } from './reading/credentials.js';
import { type Document, readDocument } from './reading/document.js';
import { routable, routerOf } from './suite/routing.js';

export function readInstructions(path: string): string {
  return readText(path, LIMITS.skillFileBytes);
}

interface Sibling {
  file: string;
  name: string;
  manual: boolean;
}

/** What lies around the files of one run. Each folder is read once, and only when a rule needs it. */
export class Surroundings {
  private readonly listings = new Map<string, Set<string>>();
  private readonly families = new Map<string, Sibling[]>();
  private readonly routers = new Map<string, Router>();

  /** Goes by the folders' listings, so that case counts on every disk. */
  exists(file: string, path: string): boolean {
    let folder = dirname(resolve(file));
    for (const step of path.split('/').filter(Boolean)) {
      if (step !== '.' && step !== '..' && !this.listing(folder).has(step.normalize())) return false;
      folder = join(folder, step);
    }
    return true;
  }

  siblingNames(document: Document): string[] {
    const own = resolve(document.path ?? '');
    return this.family(document).flatMap(({ file, name }) => (file === own ? [] : [name]));
  }

  /** A router over the document and its siblings. It is shared, unless the text may not be what is on disk. */
  router(document: Document, onDisk: boolean): Router {
    const own = routable(document);
    const family = this.family(document);
    const key =
      onDisk && family.some(({ file, manual }) => file === own.id && !manual) ? parentOf(document) : undefined;
    const known = key === undefined ? undefined : this.routers.get(key);
    if (known) return known;
    const others = family
      .filter(({ file, manual }) => file !== own.id && !manual)
      .map(({ file }) => routable(readDocument(readInstructions(file), 'skill.md', file)));
    const router = routerOf([own, ...others].sort((a, b) => compareText(a.id ?? '', b.id ?? '')));
    if (key !== undefined) this.routers.set(key, router);
    return router;
  }

  private family(document: Document): Sibling[] {
    const parent = parentOf(document);
    if (parent === undefined) return [];
    const family =
      this.families.get(parent) ?? findSkills(parent, [], { depth: 1 }).flatMap(({ file }) => siblingAt(file));
    this.families.set(parent, family);
    return family;
  }

  private listing(folder: string): Set<string> {
    let names = this.listings.get(folder);
    if (!names) {
      try {
        names = new Set(readdirSync(folder).map((name) => name.normalize()));
      } catch {
        names = new Set();
      }
      this.listings.set(folder, names);
    }
    return names;
  }
}

/** The folder of skills that a SKILL.md belongs to. Other files have no siblings. */
function parentOf({ path }: Document): string | undefined {
  return path !== undefined && /^skill\.md$/i.test(basename(path)) ? dirname(dirname(resolve(path))) : undefined;
}

/** A sibling that cannot be read competes for nothing, and is reported when it is scored itself. */
function siblingAt(file: string): Sibling[] {
  try {
    const text = readInstructions(file);
    const { name, frontmatter } = parseSkill(text, basename(dirname(file)), () => {});
    const manual = frontmatter['disable-model-invocation'] === true || frontmatter.auto_activate === false;
    return text.trim() ? [{ file, name: redact(name).text, manual }] : [];
  } catch (error) {
    if (error instanceof ActivatorError) return [];
    throw error;
  }
}
