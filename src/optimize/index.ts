export { ActivatorError } from '../base/errors.js';
export type { ModelSettings, Usage } from '../models/types.js';
export { optimizeSkill } from './climb/optimize.js';
export { applyOptimization } from './climb/source.js';
export { type Decision, type RatchetOptions, type RatchetResult, ratchet } from './ratchet/decide.js';
export { rateSkill } from './rating/rate.js';
export type * from './types.js';
