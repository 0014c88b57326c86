export type { Diagnostic } from '../base/diagnostic.js';
export { createChatModel } from '../models/create.js';
export type { ChatModel, ModelSettings } from '../models/types.js';
export { computeComposite } from './composite.js';
export { measureRuntime, type RuntimeOptions } from './runtime.js';
export { type FolderOptions, type FolderReport, scoreFile, scoreFolder, scoreText } from './score.js';
export type {
  Composite,
  Dimension,
  DimensionScore,
  Discount,
  Finding,
  Format,
  Grade,
  QualityReport,
  RuntimeSignal,
  ScoreOptions,
  TextOptions,
  Theft,
  Weighting,
  Weights,
} from './types.js';
