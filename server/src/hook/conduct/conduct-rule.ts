// What the conduct rules share: some words are a violation unless other words, the user's prompt or the transcript
// exempt them. These rules search whole lines, questions included.
import type { ExemptionSection, Packs, TriggerSection } from '../../packs/index.ts';
import { quote } from '../../system/index.ts';
import { CLOSING_EVENTS } from '../event.ts';
import { excerptOf, first, type Match, scan } from '../message/match.ts';
import { ParsedMessage, parsedMessageOf } from '../message/parsed-message.ts';
import { type Passage, sentenceAround, verbatim, wholeLine, writtenOf } from '../message/passage.ts';
import type { HookRule } from '../rule.ts';
import { entriesOf, type Transcript } from '../transcript/transcript.ts';

export interface ConductRule extends HookRule {
  readonly violations: readonly Violation[];
}

export interface Violation {
  readonly trigger: TriggerSection;
  /** Where the trigger counts. By default, anywhere. */
  readonly window?: TextWindow;
  readonly exemptions: readonly Exemption[];
  /** Words with which the user's latest prompt asks for this behaviour. */
  readonly requestedBy?: ExemptionSection;
  /** Whether the transcript shows the words to be true. */
  readonly isSupported?: (words: Match, transcript: Transcript, message: ParsedMessage) => boolean;
  /** What the message does wrong. It follows "The message". */
  readonly problem: string;
  readonly repair: string;
}

export interface Exemption {
  readonly section: ExemptionSection;
  /** By default, anywhere in the message. */
  readonly within?: TextWindow | 'sentence';
  /** The words only say what a transcript would show, so they count only when there is none. */
  readonly onlyWithoutTranscript?: boolean;
}

/** The first or last so many characters of prose. Markdown, blank lines and code blocks do not count. */
type TextWindow = { readonly first: number } | { readonly last: number };

/** Each look-up may read the whole transcript. */
const MOST_LOOK_UPS = 20;

/** A rule that objects to the first of its violations that is in a closing message. */
export function conductRule(rule: Pick<ConductRule, 'name' | 'summary' | 'violations'>): ConductRule {
  return {
    ...rule,
    events: CLOSING_EVENTS,
    check(event, context) {
      const message = parsedMessageOf(event, context.packs);
      for (const violation of rule.violations) {
        const match = findViolation(violation, message, () => context.openTranscript(event));
        if (!match) continue;
        const words = excerptOf(match);
        const reason = `The message ${violation.problem} (${quote(words.text.trim())}).`;
        return { reason, repair: [violation.repair], triggers: [words] };
      }
      return undefined;
    },
  };
}

/** The first trigger that nothing exempts. The transcript is opened only once there is a trigger. */
export function findViolation(
  violation: Violation,
  message: ParsedMessage,
  openTranscript: () => Transcript | undefined,
): Match | undefined {
  const { packs } = message;
  const triggers = () => scan(packs.section(violation.trigger), proseIn(message, violation.window));
  if (!first(triggers())) return undefined;
  const transcript = openTranscript();
  const exemptions = violation.exemptions.filter((each) => !each.onlyWithoutTranscript || !transcript);
  if (exemptions.some(({ section, within }) => within !== 'sentence' && hasExemption(message, section, within)))
    return undefined;
  if (transcript && wasRequested(violation, transcript, packs)) return undefined;

  const supported = new Set<string>();
  for (const match of triggers()) {
    const sentence = writtenOf(sentenceAround(match));
    const exempts = ({ section, within }: Exemption) => within === 'sentence' && packs.section(section).find(sentence);
    const key = `${writtenOf(match)}\n${sentence}`;
    if (supported.has(key) || exemptions.some(exempts)) continue;
    if (!transcript || !violation.isSupported?.(match, transcript, message)) return match;
    if (supported.add(key).size === MOST_LOOK_UPS) break;
  }
  return undefined;
}

/** Unlike a trigger, an exemption such as a link may also be in code or in a quotation. */
export function hasExemption(message: ParsedMessage, section: ExemptionSection, window?: TextWindow): boolean {
  const passages = window ? proseIn(message, window) : message.remember(allLines);
  return first(scan(message.packs.section(section), passages, writtenOf)) !== undefined;
}

function wasRequested({ requestedBy }: Violation, transcript: Transcript, packs: Packs): boolean {
  if (!requestedBy) return false;
  for (const entry of entriesOf(transcript)) {
    if (entry.kind !== 'prompt') continue;
    // The prompt may be in another language than the reply, or too short to show which.
    const readings = new Set([new ParsedMessage(entry.text, packs).packs, packs]);
    return [...readings].some((each) => each.section(requestedBy).find(entry.text.replaceAll('’', "'")));
  }
  return false;
}

/** A window ends between words, since half a word may be another word. */
function proseIn(message: ParsedMessage, window: TextWindow | undefined): Passage[] {
  const prose = message.remember(proseLines);
  if (!window) return prose;
  const fromStart = 'first' in window;
  const passages: Passage[] = [];
  let room = fromStart ? window.first : window.last;
  for (const { line, end } of fromStart ? prose : prose.toReversed()) {
    if (room <= 0) break;
    const space = fromStart ? line.text.indexOf(' ', room) : line.text.lastIndexOf(' ', end - room);
    if (end <= room || space < 0) passages.push({ line, start: 0, end });
    else passages.push(fromStart ? { line, start: 0, end: space } : { line, start: space + 1, end });
    room -= end;
  }
  return fromStart ? passages : passages.reverse();
}

function proseLines(message: ParsedMessage): Passage[] {
  return message.blocks.prose.map((line) => wholeLine(message.plainLine(line)));
}

function allLines(message: ParsedMessage): Passage[] {
  const { prose, quoted, fences } = message.blocks;
  // Without its Markdown, a link is only its text.
  const linking = prose.filter(({ source }) => source.includes(']('));
  const asWritten = [...linking, ...quoted, ...fences.flatMap(({ lines }) => lines)];
  return [...message.remember(proseLines), ...asWritten.map(verbatim)];
}
