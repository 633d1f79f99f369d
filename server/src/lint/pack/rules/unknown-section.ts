import { activeEvidenceCategories, type Header, isFlat, namedSections, sectionNamesOf } from '../../../packs/index.ts';
import { nearestName, quote, replaceFix } from '../../../system/index.ts';
import type { RuleReport } from '../../finding.ts';
import { packRule } from '../linted-pack.ts';

// Hooks of the no-vibes suite that have no rule here. A shared pack holds their sections for good reason.
const OTHER_HOOKS = [
  'wrap_up_ending',
  'wrap_up_allow',
  'aggregator_claim',
  'aggregator_evidence',
  'worker_rollup_claim',
  'worker_per_worker_evidence',
  'cherry_pick_partial',
  'cherry_pick_handled',
];

export const unknownSection = packRule('unknown-section', 'warning', ({ syntax, folder, hook }) => {
  if (isFlat(folder)) return [];
  const known = [...sectionNamesOf(folder), ...(folder === 'evidence' ? activeEvidenceCategories(hook.env) : [])];
  return syntax.headers
    .filter(({ text }) => !known.includes(text) && !(folder === 'locale' && OTHER_HOOKS.includes(text)))
    .map((header) => report(header, known, folder));
});

function report({ text, start, end }: Header, known: readonly string[], folder: string): RuleReport {
  const span = { start, end };
  const nearest = nearestName(text, known);
  const ignored = `No rule reads a section named ${quote(text)} here, so its entries have no effect.`;
  if (nearest) {
    const fixes = [replaceFix(`Change to ${nearest}`, span, nearest)];
    return { span, message: `${ignored} Did you mean "${nearest}"?`, fixes };
  }

  const home = namedSections().find(({ name }) => name === text)?.folder;
  if (home) return { span, message: `${ignored} It belongs in a pack under ${home}/.` };
  if (folder !== 'evidence') return { span, message: `${ignored} Use one of those listed in docs/packs.md.` };
  return {
    span,
    message: `${ignored} Use one of ${known.join(', ')}, or name it in LLM_DARK_PATTERNS_EVIDENCE_CATEGORIES.`,
  };
}
