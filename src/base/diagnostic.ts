/** A problem that did not stop the work. `error` means that something was left out. */
export interface Diagnostic {
  path: string;
  line?: number;
  severity: 'error' | 'warning' | 'info';
  code: string;
  /** What is wrong, and the cure. */
  message: string;
}

/** Records a diagnostic about one file. */
export type Report = (severity: Diagnostic['severity'], code: string, message: string, line?: number) => void;

export function reporter(path: string, diagnostics: Diagnostic[]): Report {
  return (severity, code, message, line) => {
    diagnostics.push({ path, ...(line === undefined ? {} : { line }), severity, code, message });
  };
}
