import type { ProofReport } from '../../../server/src/lsp/protocol.ts';
import { worstOf } from '../gate/worst.ts';

/** The status item's words for a change. `specCount` is how many were to be proved, since one may have no report. */
export function verdictOf(
  proved: readonly { readonly report: ProofReport; readonly stale: boolean }[],
  specCount: number,
): string | undefined {
  const worst = worstOf(proved)?.report;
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
