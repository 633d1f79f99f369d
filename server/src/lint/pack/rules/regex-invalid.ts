import { lintRule } from '../../finding.ts';
import type { PackRegex } from '../linted-pack.ts';

export const regexInvalid = lintRule<PackRegex>('regex-invalid', 'error', function* ({ pattern, section }) {
  if (!('problem' in pattern)) return;
  const joined = section?.folder === 'locale' || section?.folder === 'evidence';
  const others = joined ? ' In no-vibes it would break other entries of the section too.' : '';
  yield {
    span: { start: pattern.start, end: pattern.end },
    message: `This is not a valid POSIX regex: ${pattern.problem}. The hook leaves the entry out.${others}`,
  };
});
