// Finds the status line with which a message stops honestly.
import { LIST_ITEM, type SourceLine, withoutMarkdown } from '../message/markdown.ts';
import { excerptOf, type Match, type MessageExcerpt } from '../message/match.ts';
import type { ParsedMessage } from '../message/parsed-message.ts';
import { type Passage, textOf, wholeLine } from '../message/passage.ts';

const STATUS_LENGTH = 80;
// Backticks, HTML tags and emoji.
const FORMATTING = /`|<\/?\w+>|(?:[\u2190-\u2bff]|\ufe0f|[\ud83c-\ud83e][\udc00-\udfff]) ?/g;

/** A line or a sentence that declares the work partial, however it is formatted, unless the message then takes it back. */
export function findPartialStatus(message: ParsedMessage): MessageExcerpt | undefined {
  const { quoted, fences } = message.blocks;
  // After the first line of a fence, it is a program's output.
  const lines = [...message.linesFor('partial_status'), ...quoted, ...fences.flatMap((each) => each.lines.slice(0, 1))];
  const statuses = [
    ...message.scan('partial_status', lines.flatMap(statusTextsOf)),
    ...message.find('partial_status', 'sentences'),
  ];
  if (statuses.length === 0) return undefined;
  const claim = [...message.find('whole_done', 'statements')].findLast(isAboutWhole);
  const standing = statuses.find((status) => !claim || offsetOf(status) > offsetOf(claim));
  return standing && excerptOf(standing);
}

/** An item of a list is about one part, and "Done" as a heading or a label only introduces the finished parts. */
function isAboutWhole({ line, within }: Match): boolean {
  const isHeading = !textOf(within).includes(' ') && !/[.!]/.test(line.text.charAt(within.end));
  return !isHeading && !LIST_ITEM.test(line.source);
}

function offsetOf({ line, start }: Match): number {
  return line.start + start;
}

/** A heading and the line under it read as one: "## Status", then "Partial". */
function statusTextsOf(line: SourceLine): Passage[] {
  const own = unformatted(line);
  const label = line.leadIn && unformatted(line.leadIn).replace(/:$/, '');
  const texts = label && !label.includes(' ') ? [own, `${label}: ${own}`] : [own];
  return texts.map((text) => wholeLine({ ...line, written: text, text }));
}

function unformatted({ source }: SourceLine): string {
  return withoutMarkdown(source.trimStart().slice(0, STATUS_LENGTH).replace(FORMATTING, ''));
}
