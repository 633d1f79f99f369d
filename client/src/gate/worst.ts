import type { GateReport } from '../../../server/src/lsp/protocol.ts';

// The terminal's order of precedence, from the best exit code to the worst.
const EXIT_CODES_BY_SEVERITY = [0, 3, 2, 4];

export function worstOf<Result extends { report: Pick<GateReport, 'exitCode'> }>(
  results: readonly Result[],
): Result | undefined {
  const severity = ({ report }: Result) => EXIT_CODES_BY_SEVERITY.indexOf(report.exitCode);
  return results.toSorted((a, b) => severity(b) - severity(a))[0];
}
