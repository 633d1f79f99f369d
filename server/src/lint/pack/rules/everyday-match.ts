import { Haystack, requiredLiterals } from '../../../pattern/index.ts';
import { quote } from '../../../system/index.ts';
import { HARMLESS_COMMANDS, ORDINARY_PROSE } from '../everyday-sample.ts';
import { classifyInSection, regexRule } from '../regex-rule.ts';
import { entryTestOf } from '../trial.ts';

const COMMANDS = HARMLESS_COMMANDS.map((text) => ({ text, haystack: new Haystack(text) }));
const PROSE = ORDINARY_PROSE.map((text) => ({ text, haystack: new Haystack(text) }));

export const everydayMatch = regexRule('everyday-match', 'warning', function* (regex) {
  const { pattern, section, whole } = regex;
  // Any request for a change is a task, however ordinary its words.
  if (!section?.restricts || section.folder === 'runners' || section.rule === 'task-ownership') return;
  const isCommand = section.folder === 'destructive';
  const literals = requiredLiterals(pattern.tree);
  const candidates = (isCommand ? COMMANDS : PROSE).filter(({ haystack }) => haystack.holds(literals));
  if (candidates.length === 0 || classifyInSection(pattern, section).kind === 'any-content') return;

  const fires = entryTestOf(regex.entry, section);
  const victim = candidates.find(({ text }) => fires?.(text));
  if (!victim) return;
  const [kind, advice] = isCommand
    ? ['the everyday command', 'Start it with ^, end its words with ( |$), or exempt the case with "# unless:"']
    : ['ordinary prose such as', 'Use a longer phrase'];
  yield {
    span: whole,
    message: `This entry fires on ${kind} ${quote(victim.text)}, so the hook would cry wolf. ${advice}.`,
  };
});
