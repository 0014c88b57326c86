import { clarityRules } from './clarity.js';
import { composabilityRules } from './composability.js';
import { contradiction } from './contradiction.js';
import { efficiencyRules } from './efficiency.js';
import { frontmatterRules } from './frontmatter.js';
import { operationalRules } from './operational.js';
import { promptRules } from './prompt.js';
import { deadReference } from './references.js';
import type { Rule } from './rule.js';
import { securityRules } from './security.js';
import { senseRules } from './sense.js';
import { structureRules } from './structure.js';
import { suiteRules } from './suite.js';
import { triggerRules } from './triggers.js';

export const RULES: readonly Rule[] = [
  ...frontmatterRules,
  ...structureRules,
  deadReference,
  ...senseRules,
  ...efficiencyRules,
  ...composabilityRules,
  contradiction,
  ...clarityRules,
  ...securityRules,
  ...triggerRules,
  ...suiteRules,
  ...operationalRules,
  ...promptRules,
];
