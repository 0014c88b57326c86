import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { ActivatorError } from '../base/errors.js';
import { readText } from '../base/read.js';
import { SUITE_FILE } from '../quality/suite/read.js';
import { type RoutingCase, readCases } from '../routing/eval/cases.js';
import { type CaseResult, evaluate, judgeCase } from '../routing/eval/evaluate.js';
import type { Router } from '../routing/types.js';
import { StampLog, type Stamps, unchanged } from '../skills/stamps.js';
import { type Effort, mapInSlices } from './effort.js';

export type SavedCase = RoutingCase & { file: string };

/** The cases of the user's file and of the eval suite beside each skill, for one state of the skills. */
export class SavedCases {
  readonly cases: SavedCase[] = [];
  /** What could not be used. One bad file costs only its own cases. */
  readonly problems: string[] = [];
  private readonly stamps: Stamps;
  private results: CaseResult[] | undefined;

  constructor(
    casesFile: string,
    private readonly router: Router,
  ) {
    const log = new StampLog();
    // An empty cases file, or a suite that tests only the skill's output, is no fault.
    this.read(casesFile, log, /\S/);
    for (const { path = '' } of router.skills) this.read(join(path, SUITE_FILE), log, /"triggers"/, basename(path));
    this.stamps = log.stamps();

    // An evaluation that routes nothing still tells which cases `eval` leaves out, and which names it does not know.
    const numbered = this.cases.map((each, number) => ({ ...each, id: String(number) }));
    const { skipped, unknown } = evaluate({ skills: router.skills, suggest: () => [], top: () => undefined }, numbered);
    const left = new Set(skipped);
    this.cases = this.cases.filter((_, number) => !left.has(String(number)));
    if (unknown.length > 0) this.problems.push(`The cases name skills that are not here: ${unknown.join(', ')}.`);
  }

  isCurrent(): boolean {
    return unchanged(this.stamps);
  }

  /** How each case fares with the skills as saved. */
  async baseline(effort: Effort): Promise<CaseResult[]> {
    this.results ??= await this.judge(this.router, effort);
    return this.results;
  }

  judge(router: Router, effort: Effort): Promise<CaseResult[]> {
    return mapInSlices(this.cases, (each) => judgeCase(each, router.suggest(each.message)), effort);
  }

  private read(file: string, log: StampLog, sign: RegExp, skill?: string): void {
    log.watch(file);
    try {
      if (!existsSync(file) || !sign.test(readText(file))) return;
      for (const each of readCases(file, skill)) this.cases.push({ ...each, file });
    } catch (error) {
      if (!(error instanceof ActivatorError)) throw error;
      this.problems.push(error.message);
    }
  }
}
