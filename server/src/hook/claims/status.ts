import { verbatimLine, withoutMarkdown } from '../prose/line.ts';
import type { SourceLine } from '../prose/markdown.ts';
import { type Passage, wholeLine } from '../prose/passage.ts';
import { type Phrase, phraseOf } from '../prose/phrase.ts';
import { first } from '../prose/scan.ts';
import type { Speech } from './speech.ts';

const STATUS_LENGTH = 80;
// Backticks, HTML tags and emoji.
const DRESS = /`|<\/?\w+>|(?:[\u2190-\u2bff]|\ufe0f|[\ud83c-\ud83e][\udc00-\udfff]) ?/g;

/** A line or a sentence that declares the work partial, in any Markdown dress. */
export function findPartialStatus(speech: Speech): Phrase | undefined {
  const { quoted, fences } = speech.blocks;
  const prose = speech.stretches.filter((stretch) => stretch.entriesOf('partial_status').entries.length > 0);
  // Deep in a fence, it is some program's output.
  const lines = [
    ...prose.flatMap((each) => each.lines()),
    ...quoted,
    ...fences.flatMap((each) => each.lines.slice(0, 1)),
  ];
  const found =
    first(speech.scan('partial_status', lines.flatMap(readingsOf))) ??
    first(speech.find('partial_status', 'sentences'));
  return found && phraseOf(found);
}

/** A heading and the line under it read as one: "## Status", then "Partial". */
function readingsOf(line: SourceLine): Passage[] {
  const own = undressed(line);
  const label = line.leadIn && undressed(line.leadIn).replace(/:$/, '');
  const texts = label && !label.includes(' ') ? [own, `${label}: ${own}`] : [own];
  return texts.map((text) => wholeLine({ ...verbatimLine(line), written: text, text }));
}

function undressed({ source }: SourceLine): string {
  return withoutMarkdown(source.trimStart().slice(0, STATUS_LENGTH).replace(DRESS, ''));
}
