import type { ProofReport } from '../../../server/src/lsp/protocol.ts';

// The terminal's order of precedence, from the worst exit code to the best.
const EXIT_CODES = [4, 2, 3, 0];

/** The status item's words for a change. `specCount` is how many were to be proved, since one may have no report. */
export function verdictOf(
  proved: readonly { readonly report: ProofReport; readonly stale: boolean }[],
  specCount: number,
): string | undefined {
  const [worst] = EXIT_CODES.flatMap((code) =>
    proved.map(({ report }) => report).filter(({ exitCode }) => exitCode === code),
  );
  if (!worst) return undefined;
  const kinds = new Set(proved.flatMap(({ report }) => report.findings.map(({ kind }) => kind)));
  const words = () => {
    if (worst.exitCode !== 0) return `change ${worst.summary.slice(0, worst.summary.indexOf(':'))}`;
    if (kinds.has('inconclusive') || proved.length < specCount) return 'change PARTLY PROVED';
    if (!kinds.has('pinned') && !kinds.has('covered'))
      return kinds.has('waiver') ? 'change waived' : 'nothing to prove';
    return kinds.has('waiver') ? 'change PROVED with waivers' : 'change PROVED';
  };
  return `${words()}${proved.some(({ stale }) => stale) ? ' (stale)' : ''}`;
}
