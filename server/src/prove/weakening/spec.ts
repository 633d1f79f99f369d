// How a change weakens the spec itself.
import { type Check, invocationKey, whyConstant } from '../../gate/index.ts';
import { quote } from '../../system/index.ts';
import { type CheckPair, isSameCheck, type Specs } from '../checks/specs.ts';
import type { Weakening } from '../result.ts';

export function judgeSpec({ pairs, root }: Specs, file: string): Weakening[] {
  const added = pairs.flatMap(({ old, now }) => (old ? [] : (now ?? [])));
  return pairs.flatMap((pair) => {
    const { old, line } = pair;
    const isDuplicate = !pair.now && pairs.some(({ now }) => isSameCheck(old, now));
    // What a command that was renamed and changed at once still runs is a question about its scripts.
    const isReplaced =
      !pair.now && !pair.isDisabled && old?.type === 'command' && added.some(({ type }) => type === 'command');
    const found = old && !isDuplicate && !isReplaced && lossOf(old, pair, root);
    return found
      ? { file, line, name: old.name, kind: found[0], detail: `the check ${quote(old.name)} ${found[1]}` }
      : [];
  });
}

function lossOf(old: Check, { now, isDisabled }: CheckPair, root: string): [Weakening['kind'], string] | undefined {
  if (!now) return isDisabled ? ['check_disabled', 'is now disabled'] : ['check_removed', 'is removed'];
  if (old.control && !now.control)
    return ['check_disabled', 'now has "control: false", so nothing shows that it can fail'];
  if (now.type !== old.type) {
    const isStronger = now.type === 'command' || (old.type === 'file_exists' && now.type === 'file_contains');
    return isStronger ? undefined : ['runs_less', `is no longer of type ${old.type}`];
  }
  if (old.type === 'command' && now.type === 'command') {
    return invocationKey(old) === invocationKey(now) && old.expectExit === 0 && now.expectExit !== 0
      ? ['cannot_fail', `now expects exit ${now.expectExit} of the same command`]
      : undefined;
  }
  if (old.type === 'file_exists' && now.type === 'file_exists' && old.nonEmpty && !now.nonEmpty) {
    return ['runs_less', 'now passes on an empty file'];
  }
  const reasonOf = (check: Check) =>
    check.type === 'file_exists' || check.type === 'file_contains' ? whyConstant(check, root)?.reason : undefined;
  const reason = reasonOf(old) === undefined ? reasonOf(now) : undefined;
  return reason === undefined ? undefined : ['cannot_fail', `can no longer fail: ${reason}`];
}
