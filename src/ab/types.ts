export type Condition = 'baseline' | 'candidate' | 'comparator';

/** How a skill reaches the agent: pasted above the prompt, or installed for the agent to invoke. */
export type Injection = 'paste' | 'live';

/** A file that goes into the agent's working folder. */
export interface InputFile {
  /** Relative, with forward slashes. */
  path: string;
  bytes: Uint8Array;
  executable?: boolean;
}

export interface Case {
  id: string;
  category: string;
  prompt: string;
  risk: 'low' | 'medium' | 'high';
  /** What a good response does. Only the judge sees these. */
  criteria: string[];
  files?: InputFile[];
}

export interface Rubric {
  name?: string;
  /** Positive, and summing to 1. */
  weights: Record<string, number>;
  /** Dimensions in which the candidate may fall at most 0.1 below the baseline. */
  must_not_regress: string[];
  /** What each dimension measures, as the judge is told. */
  descriptions?: Record<string, string>;
}

export interface Suite {
  cases: Case[];
  rubric: Rubric;
}

/** One version of a skill, held in memory so that an edit during a run cannot change it. */
export interface SkillVersion {
  name: string;
  /** The whole SKILL.md. */
  text: string;
  /** The rest of its folder, which only `live` injection uses. */
  files?: InputFile[];
}

/** One call of the plan. */
export interface Trial {
  case_id: string;
  /** From 1. */
  trial: number;
  condition: Condition;
}

export interface ResponseRow extends Trial {
  runner: string;
  response: string;
  /** Token counts, in the runner's own words. */
  usage: unknown;
  cost_usd: number | null;
  /** With `live` injection: whether the agent used the skill. */
  invoked?: boolean;
  /** Hashes of what the row was made from. Rows written by other tools have none. */
  fingerprint?: { skill: string | null; prompt: string; runner: string };
}

/** Besides these keys, a rating from 1 to 5 under the name of each dimension of the rubric. */
export interface ScoreRow extends Trial {
  blocker: boolean;
  notes: string;
  [dimension: string]: unknown;
}

export interface ConditionSummary {
  rows: number;
  weighted_score: number;
  blocking_findings: number;
  /** Each dimension's mean. */
  [dimension: string]: number;
}

export interface Summary {
  weights: Record<string, number>;
  must_not_regress: string[];
  conditions: { baseline: ConditionSummary; candidate: ConditionSummary; comparator?: ConditionSummary };
  release_gate: { passed: boolean; reasons: string[] };
  /** Candidate minus baseline in weighted score, with a 95% interval over cases. */
  delta: { mean: number; low: number; high: number };
  /** Whether that interval lies above zero, below it or across it. It is independent of the gate. */
  verdict: 'better' | 'worse' | 'inconclusive';
  /** Weighted scores per case: the means, their difference, and each trial's difference. */
  cases: { case_id: string; baseline: number; candidate: number; delta: number; trials: number[] }[];
}

export interface RunRequest {
  prompt: string;
  files?: InputFile[];
  /** For a `live` runner: the skill to install for this call. */
  install?: SkillVersion;
  /** The most that the call may cost, for a runner that can be told. */
  budgetUsd?: number;
  signal?: AbortSignal;
}

export interface RunReply {
  response: string;
  usage?: unknown;
  /** `null` when the runner cannot tell. */
  costUsd: number | null;
  /** Whether the agent used the installed skill. */
  invoked?: boolean;
}

/** Something that answers a prompt in a fresh context: an agent host, any command, or a chat model. */
export interface Runner {
  name: string;
  /** Changes whenever the same prompt could get another kind of answer: the command, the model, their settings. */
  fingerprint: string;
  /** Whether its replies carry a cost, so that a budget can be held. */
  metered: boolean;
  /** Whether skills are to be installed for it, and not pasted into the prompt. */
  live: boolean;
  /** Throws if this request could not be run. It spends nothing. */
  check?(request: RunRequest): void;
  run(request: RunRequest): Promise<RunReply>;
}

/** All that a judge is shown: no condition, runner, cost or skill. */
export interface BlindGroup {
  prompt: string;
  criteria: string[];
  risk: Case['risk'];
  /** In shuffled order, labelled A, B and C. */
  responses: { label: string; text: string }[];
}

export interface Judgement {
  /** From 1 to 5, by dimension. */
  ratings: Record<string, number>;
  blocker: boolean;
  notes: string;
}

export interface JudgeContext {
  rubric: Rubric;
  budgetUsd?: number;
  signal?: AbortSignal;
}

export interface Judge {
  name: string;
  /** Scores from a judge with another fingerprint are stale. */
  fingerprint: string;
  metered: boolean;
  /** A person, who is shown one group at a time and is not bound by the budget. */
  interactive?: boolean;
  /** One judgement per response, in the order shown. */
  judge(group: BlindGroup, context: JudgeContext): Promise<{ judgements: Judgement[]; costUsd: number | null }>;
}

export interface Progress {
  stage: 'run' | 'judge';
  done: number;
  total: number;
  spentUsd: number;
}

/** What every step that calls a model accepts. */
export interface CallOptions {
  /** Above 0 and at most 25, which is the default. What the reused rows cost counts too. */
  budgetUsd?: number;
  /** Accept a runner or judge that reports no cost, and so cannot be held to the budget. */
  allowUnmetered?: boolean;
  /** Calls at once. Default 1. */
  concurrency?: number;
  /** Further attempts after a failed call. Default 2. */
  retries?: number;
  /** Ends the calls in progress. Finished rows stay in their file. */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
  /** Things that the user should know: rows set aside, a retry. */
  onNote?(message: string): void;
}
