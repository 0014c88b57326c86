import { isAbsolute, relative, resolve, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Diagnostic } from '../base/diagnostic.js';
import { VERSION } from '../base/version.js';
import { NO_SUITE } from './report.js';
import { RULES } from './rules/index.js';
import type { QualityReport } from './types.js';

const LEVELS = { error: 'error', warning: 'warning', info: 'note' };

/** SARIF 2.1.0. Paths are relative to `root`, which is how code review finds them in a repository. */
export function toSarif(reports: readonly QualityReport[], diagnostics: readonly Diagnostic[], root: string): object {
  const rules = [...RULES, NO_SUITE];
  const locations = (path: string, line = 1) => {
    const near = relative(root, resolve(root, path || 'stdin'));
    const inside = !near.startsWith('..') && !isAbsolute(near);
    const uri = inside ? near.split(sep).map(encodeURIComponent).join('/') : pathToFileURL(resolve(root, path)).href;
    return [{ physicalLocation: { artifactLocation: { uri }, region: { startLine: line } } }];
  };
  const results = reports.flatMap(({ path, findings }) =>
    findings.map(({ rule, file = path, line, message, cure, severity, dimension, points }) => ({
      ruleId: rule,
      ruleIndex: rules.findIndex(({ id }) => id === rule),
      level: LEVELS[severity],
      message: { text: plain(`${message} ${cure}`) },
      locations: locations(file, line),
      properties: { dimension, points },
    })),
  );
  const driver = {
    name: 'skill-activator',
    version: VERSION,
    rules: rules.map(({ id, summary, cure }) => ({ id, shortDescription: { text: summary }, help: { text: cure } })),
  };
  const toolExecutionNotifications = diagnostics.map(({ path, line, severity, message }) => ({
    level: LEVELS[severity],
    message: { text: plain(message) },
    locations: locations(path, line),
  }));
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [{ tool: { driver }, invocations: [{ executionSuccessful: true, toolExecutionNotifications }], results }],
  };
}

/** Viewers read brackets in a message as a link. */
function plain(text: string): string {
  return text.replace(/[[\]]/g, '\\$&');
}
