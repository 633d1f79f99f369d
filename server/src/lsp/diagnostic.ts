import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Diagnostic, DiagnosticSeverity } from 'vscode-languageserver';
import { type Finding, LINTERS, type Severity } from '../lint/index.ts';
import { lazy } from '../system/index.ts';
import type { OpenDocument } from './language.ts';

const SEVERITIES: Record<Severity, DiagnosticSeverity> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};

/** The manual ships beside `dist/`, but not with the command that the hook's installer copies into a project. */
const manual = lazy(() => {
  const folder = join(__dirname, '..', 'docs');
  return existsSync(folder) ? pathToFileURL(folder).href : undefined;
});

export function diagnosticOf(document: OpenDocument, { code, severity, span, message }: Finding): Diagnostic {
  const page = document.kind === 'pack' && LINTERS.pack.codes.includes(code) ? 'pack-rules.md' : 'rules.md';
  const folder = manual();
  return {
    range: document.rangeOf(span),
    severity: SEVERITIES[severity],
    source: 'truthgate',
    code,
    codeDescription: folder === undefined ? undefined : { href: `${folder}/${page}#${code}` },
    message,
  };
}
