import { bounded } from '../../../packs/index.ts';
import { findBacktracking } from '../../../pattern/index.ts';
import { LIMITS, quote } from '../../../system/index.ts';
import { regexRule } from '../regex-rule.ts';

export const regexBacktracking = regexRule('regex-backtracking', 'warning', function* ({ pattern, section }) {
  const found = findBacktracking({ tree: bounded(pattern.tree, section?.boundary ?? 'anywhere') });
  if (!found) return;
  yield {
    span: found.span,
    message:
      `This repeat can split one text in very many ways. On ${quote(found.text, 30)} the search runs past the ` +
      `hook's limit of ${LIMITS.hookSearchMs} ms, and the entry cannot be applied. Let each character belong to only one part of it.`,
  };
});
