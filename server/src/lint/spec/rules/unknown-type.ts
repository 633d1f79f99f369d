import { CHECK_TYPES, impliedType, isCheckType, replaceScalar, scalarOf } from '../../../gate/index.ts';
import { listOf, nearestName, quote } from '../../../system/index.ts';
import { specRule } from '../linted-spec.ts';

export const unknownType = specRule('unknown-type', 'error', function* ({ checks }) {
  for (const { mapping } of checks.filter(({ type }) => !isCheckType(type))) {
    const type = scalarOf(mapping, 'type');
    if (type === undefined || type.text.trim() === '') continue;
    // `file_not_contains` is spelled nearly like its opposite.
    const isNegation = /not|absent|missing|no_/i.test(type.text);
    const nearest = nearestName(type.text, CHECK_TYPES);
    const fitsRun = (nearest === 'command') === (impliedType(mapping) === 'command');
    const meant = isNegation ? undefined : ((fitsRun ? nearest : undefined) ?? impliedType(mapping) ?? nearest);
    const advice = meant ? `Did you mean "${meant}"?` : `Use ${listOf(CHECK_TYPES, 'or')}.`;
    const hint = isNegation ? ' To forbid a text, give file_contains a "not_contains".' : '';
    yield {
      span: type.span,
      message: `There is no check type ${quote(type.text)}, so this check stays unverified. ${advice}${hint}`,
      fixes: meant ? [{ title: `Change to "${meant}"`, edits: [replaceScalar(type, meant)] }] : [],
    };
  }
});
