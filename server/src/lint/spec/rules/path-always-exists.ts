import { whyConstant } from '../../../gate/index.ts';
import { specRule } from '../linted-spec.ts';

export const pathAlwaysExists = specRule('path-always-exists', 'error', function* ({ fields, root }) {
  for (const { key, value, owner } of fields) {
    if (key !== 'path' || owner?.check?.type !== 'file_exists' || !whyConstant(owner.check, root)) continue;
    yield {
      span: value.span,
      message:
        'This is the project folder or one above it, which exists whatever the project holds. ' +
        'So the check can never fail. Name a file or folder that the work must produce.',
    };
  }
});
