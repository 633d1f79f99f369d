import type { ListedCheck } from '../../../server/src/lsp/protocol.ts';

/**
 * Gives each check of a spec's new list the id that it had in the last one. A new name in the place of one that is gone
 * is that check renamed, so that a continuous run goes on with it.
 */
export function withLastingIds<Check extends Pick<ListedCheck, 'id' | 'name'>>(
  before: readonly Check[],
  after: readonly Check[],
): Check[] {
  const unclaimed = new Set(before);
  const claim = (check: Check | undefined) => (check && unclaimed.delete(check) ? check.id : undefined);
  const byName = new Map<string, Check[]>();
  for (const check of before) byName.set(check.name, [...(byName.get(check.name) ?? []), check]);
  const named = after.map(({ name }) => claim(byName.get(name)?.shift()));
  const kept = named.map((id, index) => id ?? claim(before[index]));

  const taken = new Set(kept);
  return after.map((check, index) => {
    let id = kept[index] ?? check.id;
    while (kept[index] === undefined && taken.has(id)) id += "'";
    taken.add(id);
    return { ...check, id };
  });
}
